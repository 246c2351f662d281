"""A game's views, each worked out once. This is all that presenters see of it."""

from functools import cached_property

from bot.mafia import (
    Audience,
    Briefing,
    Channel,
    Game,
    ModeratorView,
    PublicView,
    Refused,
    Remedy,
    Role,
    SeatView,
    Setup,
    briefing,
    channel,
    moderator_view,
    possible_roles,
    public_view,
    recipients,
    remedy,
    seat_view,
    setup,
    should_delete,
    why_unheard,
)


class GameViews:
    def __init__(self, game: Game) -> None:
        self._game = game

    def are_of(self, game: Game) -> bool:
        return game is self._game

    @cached_property
    def public(self) -> PublicView:
        return public_view(self._game)

    @cached_property
    def setup(self) -> Setup:
        return setup(self._game)

    @cached_property
    def remedy(self) -> Remedy:
        return remedy(self._game)

    @cached_property
    def moderator(self) -> ModeratorView:
        return moderator_view(self._game)

    def briefing(self, role: Role) -> Briefing:
        return briefing(self._game.rules, role, possible_roles(self._game))

    def seat(self, player: int) -> SeatView:
        return seat_view(self._game, player)

    def recipients(self, audience: Audience) -> tuple[int, ...]:
        return recipients(self._game, audience)

    def channel(self, speaker: int) -> Channel:
        return channel(self._game, speaker)

    def why_unheard(self, speaker: int) -> Refused | None:
        return why_unheard(self._game, speaker)

    def should_delete(self, sender: int) -> bool:
        return should_delete(self._game, sender)

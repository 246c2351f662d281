"""How a moderator enters what a player does by day."""

from collections.abc import Iterable

from bot.hosting.messages import Keyboard
from bot.mafia import Ability, When
from bot.telegram.mafia.table.keys import Keys, Page
from bot.telegram.mafia.table.lines import what_to_tap
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.picker import draft_among, picker


def day_uses(phrases: Phrases, keys: Keys, players: Iterable[int], when: When = When.DAY) -> Keyboard:
    return [
        [keys(_label(phrases, player, offer.ability), "use", f"{player} {offer.ability.id}")]
        for player in players
        for offer in phrases.room.views.seat(player).offers
        if offer.ability.when is when
    ]


def targets_page(phrases: Phrases, keys: Keys, player: int) -> Page:
    offers = phrases.room.views.seat(player).offers
    draft = draft_among(phrases, player, offers)
    html = phrases.lines(
        phrases.seated(player),
        _label(phrases, player, draft[0].ability) if draft else None,
        what_to_tap(phrases, player, offers),
    )
    return html, picker(phrases, keys, player, offers)


def _label(phrases: Phrases, player: int, ability: Ability) -> str:
    t, name = phrases.t, phrases.plain_names[player]
    if t.knows(own := f"table.use.{ability.key}"):
        return t.plain(own, name=name)
    return f"{name}: " + t.plain(f"mafia.choice.{ability.key}")

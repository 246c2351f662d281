"""Which traits a player has, and giving and taking them."""

from bot.mafia.model.abilities import Trait
from bot.mafia.model.change import Change
from bot.mafia.model.scenario import scenario_of
from bot.mafia.model.state import Game, Player, Status


def traits(game: Game, player: Player) -> list[tuple[Trait, Status]]:
    if not player.statuses:
        return []
    declared = scenario_of(game).trait
    return [(declared[status.trait], status) for status in player.statuses]


def status_of(player: Player, trait: Trait) -> Status | None:
    for status in player.statuses:
        if status.trait == trait.id:
            return status
    return None


def is_confined(game: Game, player: Player) -> bool:
    return bool(player.statuses) and any(trait.confines for trait, _ in traits(game, player))


def is_silenced(game: Game, player: Player) -> bool:
    return player.alive and any(trait.silences for trait, _ in traits(game, player))


def vote_weight(game: Game, player: Player) -> int:
    """Weights do not add up."""
    return max(trait.votes for trait, _ in traits(game, player)) if player.statuses else 1


def has_vote(game: Game, player: Player) -> bool:
    return not (player.alive and any(trait.takes_vote for trait, _ in traits(game, player)))


def has_void_vote(game: Game, player: Player) -> bool:
    return any(trait.voids_vote for trait, _ in traits(game, player))


def give(
    change: Change, player: int, trait: Trait, other: int | None = None, lasts: int | None = None
) -> None:
    """`lasts` counts nights and days, the present one included. `None` is for good."""
    held = change.game[player].statuses
    status = Status(trait.id, other, None if lasts is None else change.game.phase.half + lasts - 1)
    if status not in held:
        change.update(player, statuses=(*held, status))


def take(change: Change, player: int, status: Status) -> None:
    change.update(player, statuses=tuple(held for held in change.game[player].statuses if held != status))


def drop_expired(change: Change) -> None:
    half = change.game.phase.half
    for player in change.game.players:
        for status in player.statuses:
            if status.until is not None and status.until < half:
                take(change, player.id, status)

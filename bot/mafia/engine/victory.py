"""Who has won: the rules that scenarios choose from, and asking them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.mafia.engine.deaths import LEFT, REMOVED
from bot.mafia.engine.statuses import traits
from bot.mafia.model.scenario import Census, Faction, Role, Victory, role_of, scenario_of
from bot.mafia.model.state import DRAW, Game, Player

# Rules for `Scenario.victory`


def last_faction_standing(census: Census) -> str | None:
    """With none standing it is a draw."""
    if len(census.factions) > 1:
        return None
    return next((faction.id for faction in census.factions), DRAW)


@dataclass(frozen=True)
class OnNumbers:
    """A faction wins by having enough members. Cards read this, to say what else it takes."""

    faction: Faction
    unless_alive: tuple[Faction, ...]
    enough: Callable[[int, Census], bool]

    def __call__(self, census: Census) -> str | None:
        unopposed = census.factions.keys().isdisjoint(self.unless_alive)
        return self.faction.id if unopposed and self.enough(census.factions[self.faction], census) else None


def at_parity(faction: Faction, unless_alive: Faction | None = None) -> Victory:
    """It has at least as many as the other factions that contend."""
    return OnNumbers(faction, _if_any(unless_alive), lambda own, census: 2 * own >= census.factions.total())


def with_majority(faction: Faction, unless_alive: Faction | None = None) -> Victory:
    """It outnumbers everyone else."""
    return OnNumbers(faction, _if_any(unless_alive), lambda own, census: 2 * own > census.alive)


def with_half(faction: Faction, unless_alive: tuple[Faction, ...]) -> Victory:
    """It is at least half of the living, neutrals included."""
    return OnNumbers(faction, unless_alive, lambda own, census: 2 * own >= census.alive)


def _if_any(faction: Faction | None) -> tuple[Faction, ...]:
    return (faction,) if faction else ()


def last_two(*priority: Faction) -> Victory:
    """Between the last two players, the first of these factions."""

    def rule(census: Census) -> str | None:
        return (
            next((each.id for each in priority if census.factions[each]), None) if census.alive == 2 else None
        )

    return rule


# Rules for `Scenario.stalemate`


def draw_after(quiet_rounds: int) -> Victory:
    """So many nights and days with nobody removed."""

    def rule(census: Census) -> str | None:
        return DRAW if census.game.phase.half - census.game.last_loss >= 2 * quiet_rounds else None

    return rule


def largest_faction_after(quiet_nights: int) -> Victory:
    """So many nights running with no death and no conversion. Level is a draw."""

    def rule(census: Census) -> str | None:
        game = census.game
        quiet = (game.phase.half - game.last_loss + 1) // 2
        if not (game.rules.way.quiet_nights_decide and game.phase.is_night and quiet >= quiet_nights):
            return None
        (largest, size), *others = census.factions.most_common()
        level = any(other == size for _, other in others)
        return DRAW if level or _must_go_on(census, largest.id) else largest.id

    return rule


# Asking them


def take_census(game: Game, living: Sequence[Role]) -> Census:
    return Census(game, len(living), Counter([role.faction for role in living if role.faction.contends]))


def find_winner(census: Census) -> str | None:
    for rule in scenario_of(census.game).victory:
        if winner := rule(census):
            return None if _must_go_on(census, winner) else winner
    return None


def winners(game: Game, winner: str) -> tuple[int, ...]:
    return tuple(player.id for player in _stayed(game) if role_of(game, player).faction.id == winner)


def co_winners(game: Game, winner: str) -> tuple[int, ...]:
    return tuple(
        player.id
        for player in _stayed(game)
        if role_of(game, player).faction.id != winner
        and any(
            trait.shares_win and trait.shares_win(game, player, winner) for trait, _ in traits(game, player)
        )
    )


def _must_go_on(census: Census, winner: str) -> bool:
    return any(
        faction.id == winner and faction.to_the_last and census.game.rules[faction.to_the_last]
        for faction, size in census.factions.items()
        if size < census.alive
    )


def _stayed(game: Game) -> list[Player]:
    """The dead share a win; those who walked out alive do not."""
    return [each for each in game.players if not each.death or each.death.cause not in (LEFT.id, REMOVED.id)]

"""What is told of a death, of the set-up and on a card."""

from collections import Counter
from collections.abc import Iterable

from bot.mafia.engine.statuses import traits
from bot.mafia.model.facts import Announcement, Card, Chance, Mate, Obituary
from bot.mafia.model.options import Disclosure, Option
from bot.mafia.model.scenario import Role, Scenario, role_of, scenario_of
from bot.mafia.model.state import Death, Game, Player


def obituary(game: Game, death: Death) -> Obituary:
    role = game[death.player].role if game.rules[Option.REVEAL] else None
    return Obituary(death.player, death.fate, role, _kind_of_killer(game, death))


def _kind_of_killer(game: Game, death: Death) -> str | None:
    """Which of a team's members went would tell of its roles, unless it is the one who always decides."""
    killer = game[death.player].killer
    if not (killer and death.at_night and game.rules[Option.HINTS]):
        return None
    faction = scenario_of(game).role[killer].faction
    decides = any(each.team_vote and each.team_vote.deciding_vote == killer for each in faction.abilities)
    return faction.side if faction.team and not decides else killer


def obituaries(game: Game, deaths: Iterable[Death], first: int | None = None) -> tuple[Obituary, ...]:
    return tuple(obituary(game, death) for death in sorted(deaths, key=lambda death: death.player != first))


def count_roles(scenario: Scenario, roles: Iterable[str]) -> dict[str, int]:
    """In the order of the declarations, which says nothing of the seats."""
    counts = Counter(roles)
    return {role: counts[role] for role in scenario.role if role in counts}


def announcement(game: Game) -> Announcement:
    disclosure, scenario = game.rules[Option.SETUP], scenario_of(game)
    if disclosure == Disclosure.CLOSED:
        return Announcement(None, None)
    deck = _deck(game)
    counts = Counter([scenario.role[role].faction.side for role in deck])
    sides = {side: counts[side] for side in scenario.sides if side in counts}
    if disclosure == Disclosure.SEMI:
        return Announcement(None, sides)
    return Announcement(count_roles(scenario, deck), sides, game.lineup.attributes)


def possible_roles(game: Game) -> list[Role]:
    """Those that may have been dealt, for all that the public knows."""
    roles = scenario_of(game).roles
    if not game.dealt or game.rules[Option.SETUP] != Disclosure.OPEN:
        return list(roles)
    dealt = {*_deck(game), *(player.dealt for player in game.players)}
    return [role for role in roles if role.id in dealt]


def _deck(game: Game) -> list[str]:
    scenario = scenario_of(game)
    if not scenario.undealt:
        return [player.dealt for player in game.players]
    named = [seating[0].id for seating in scenario.preset(len(game.players))]
    return named + [scenario.roles[0].id] * (len(game.players) - len(named))


def chances(game: Game) -> tuple[Chance, ...]:
    undealt = scenario_of(game).undealt
    found = [undealt.chance(game, player) for player in game.players] if undealt else []
    return tuple(sorted(found, key=lambda chance: chance.number))


def dead_may_return(game: Game) -> bool:
    """By the roles dealt, and not by who still lives, which the dead must not learn."""
    declared = scenario_of(game).role
    return any(ability.revives for player in game.players for ability in declared[player.dealt].abilities)


def believed_role(game: Game, role: str) -> str:
    return scenario_of(game).role[role].believes or role


def card(game: Game, player: Player) -> Card:
    held = traits(game, player)
    attributes = tuple([trait.id for trait, _ in held if trait.id in player.attributes])
    bonds = tuple([status for trait, status in held if trait.trust and status.other is not None])
    undealt = scenario_of(game).undealt
    chance = undealt.chance(game, player) if undealt and player.alive else None
    return Card(
        believed_role(game, player.role), attributes, player.uses, _mates(game, player), bonds, chance
    )


def _mates(game: Game, player: Player) -> tuple[Mate, ...]:
    own = role_of(game, player)
    if not own.faction.team and not own.circle:
        return ()
    mates, declared = [], scenario_of(game).role
    for other in game.players:
        role = declared[other.role]
        if own.faction.team and role.faction is own.faction:
            mates.append(Mate(other.id, other.role))
        elif own.circle and role.circle == own.circle:
            mates.append(Mate(other.id, own.circle.shown_as or other.role))
    return tuple(mate for mate in mates if mate.player != player.id)

"""A moderator's calls at night, from the scenario's wake order."""

from collections.abc import Iterator, Sequence

from bot.mafia.engine.offers import open_abilities, works_on
from bot.mafia.engine.teams import members
from bot.mafia.model.abilities import Ability
from bot.mafia.model.scenario import Circle, Faction, Role, role_of, scenario_of
from bot.mafia.model.state import Game, Player
from bot.mafia.model.views import Call


def wake_calls(game: Game) -> Iterator[Call]:
    scenario = scenario_of(game)
    dealt = [scenario.role[player.dealt] for player in game.players]
    for called in scenario.wake_order:
        if isinstance(called, Role):
            for player in game.players:
                if player.dealt == called.id:
                    awake = [player] if player.alive and player.role == called.id else []
                    yield from _calls(game, called, awake, _tonight(game, called, called.abilities))
        elif isinstance(called, Circle):
            if game.phase.number == 1 and any(role.circle == called for role in dealt):
                awake = [player for player in game.living if role_of(game, player).circle == called]
                yield Call(called, tuple(player.id for player in awake), (), None)
        elif roles := [role for role in dealt if role.faction is called]:
            yield from _team_calls(game, called, roles)


def _team_calls(game: Game, faction: Faction, roles: list[Role]) -> list[Call]:
    asked = _tonight(game, roles[0], faction.abilities)
    for role in dict.fromkeys(roles):
        if role not in scenario_of(game).wake_order:
            asked += _tonight(game, role, role.abilities)
    awake = members(game, faction)
    return _calls(game, faction, awake, asked) or [Call(faction, tuple(each.id for each in awake), (), None)]


def _tonight(game: Game, role: Role, abilities: Sequence[Ability]) -> list[Ability]:
    return [each for each in abilities if each.stage and works_on(game.rules, role, each, game.phase.number)]


def _calls(game: Game, called: Role | Faction, awake: list[Player], asked: list[Ability]) -> list[Call]:
    """One for each set of abilities that exclude each other."""
    calls = []
    for group in dict.fromkeys(ability.group for ability in asked):
        able = (player.id for player in awake if any(a.group == group for a in open_abilities(game, player)))
        abilities = tuple(ability for ability in asked if ability.group == group)
        calls.append(Call(called, tuple(player.id for player in awake), abilities, next(able, None)))
    return calls

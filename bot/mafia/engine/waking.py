"""A moderator's calls at night, from the scenario's wake order.

They say nothing that the table does not know: every role that may have been dealt is called, dead or alive.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.mafia.engine.knowledge import announcement, believed_role, possible_roles
from bot.mafia.engine.offers import open_abilities, works_on
from bot.mafia.engine.teams import meeting
from bot.mafia.model.abilities import Ability
from bot.mafia.model.scenario import Circle, Faction, Role, role_of, scenario_of
from bot.mafia.model.state import Game, Player
from bot.mafia.model.views import Call


def wake_calls(game: Game) -> Iterator[Call]:
    scenario, sides = scenario_of(game), announcement(game).sides
    if scenario.undealt:
        yield from _calls_by_name(game, scenario.undealt.role)
        return
    possible = [role for role in possible_roles(game) if sides is None or role.faction.side in sides]
    dealt = [role for role in possible if any(player.dealt == role.id for player in game.players)]
    for called in scenario.wake_order:
        needed = {call.abilities for call in _calls_for(game, called, dealt)}
        for call in _calls_for(game, called, possible):
            yield replace(call, decoy=call.abilities not in needed)


def _calls_by_name(game: Game, role: Role) -> Iterator[Call]:
    for player in game.living:
        for call in _calls(game, role, [player], _tonight(game, role, role.abilities)):
            yield replace(call, by_name=True)


def _calls_for(game: Game, called: Role | Faction | Circle, roles: list[Role]) -> Iterator[Call]:
    if isinstance(called, Role):
        for awake in _holders(game, called) if called in roles else ():
            yield from _calls(game, called, awake, _tonight(game, called, called.abilities))
    elif isinstance(called, Circle):
        yield from _circle_calls(game, called, [role for role in roles if role.circle == called])
    elif own := [role for role in roles if role.faction is called]:
        yield from _team_calls(game, called, own)


def _holders(game: Game, role: Role) -> list[list[Player]]:
    """Who wakes at each of its calls. One who has taken the role over answers a vacant call."""
    holders = [player for player in game.living if believed_role(game, player.role) == role.id]
    heirs = [player for player in holders if believed_role(game, player.dealt) != role.id]
    places = []
    for player in game.players:
        if believed_role(game, player.dealt) == role.id:
            places.append([player] if player in holders else [heirs.pop(0)] if heirs else [])
    return [*places, *([heir] for heir in heirs)] or [[]]


def _circle_calls(game: Game, circle: Circle, roles: list[Role]) -> list[Call]:
    """One that talks makes its members' choices together. Any other only meets, on the first night."""
    awake = [player for player in game.living if role_of(game, player).circle == circle]
    asked = [each for role in roles if circle.talks for each in _tonight(game, role, role.abilities)]
    meets = [Call(circle, tuple(player.id for player in awake), (), None)]
    return _calls(game, circle, awake, asked) or (meets if roles and game.phase.number == 1 else [])


def _team_calls(game: Game, faction: Faction, roles: list[Role]) -> list[Call]:
    performers = (None, *(role.id for role in roles))
    shared = [each for each in faction.abilities if not each.team_vote or each.team_vote.only in performers]
    asked = _tonight(game, roles[0], shared)
    for role in roles:
        if role not in scenario_of(game).wake_order:
            asked += _tonight(game, role, role.abilities)
    awake = meeting(game, faction)
    return _calls(game, faction, awake, asked) or [Call(faction, tuple(each.id for each in awake), (), None)]


def _tonight(game: Game, role: Role, abilities: Sequence[Ability]) -> list[Ability]:
    return [each for each in abilities if each.stage and works_on(game.rules, role, each, game.phase.number)]


def _calls(
    game: Game, called: Role | Faction | Circle, awake: list[Player], asked: list[Ability]
) -> list[Call]:
    """One for each set of abilities that exclude each other."""
    calls = []
    for group in dict.fromkeys(ability.group for ability in asked):
        able = (player.id for player in awake if any(a.group == group for a in open_abilities(game, player)))
        abilities = tuple(ability for ability in asked if ability.group == group)
        calls.append(Call(called, tuple(player.id for player in awake), abilities, next(able, None)))
    return calls

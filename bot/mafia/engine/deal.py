"""The deal, and changes of role after it."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from bot.mafia.engine.chance import hand_out, pick, shuffle
from bot.mafia.engine.knowledge import card
from bot.mafia.engine.statuses import give, traits
from bot.mafia.model.change import Change
from bot.mafia.model.events import RoleChanged
from bot.mafia.model.scenario import Role, role_of, scenario_of
from bot.mafia.model.state import Player, Roll, RollKind, Status


def deal(change: Change, deck: Iterable[Role]) -> None:
    order = scenario_of(change.game).roles.index
    if undealt := scenario_of(change.game).undealt:
        deck = [undealt.role] * len(change.game.players)
    _give_roles(change, shuffle(change.game, "roles", [role.id for role in sorted(deck, key=order)]))


def enter_deal(change: Change, roles: Sequence[str]) -> None:
    """By seat, as real cards fell. The proof says that they were not rolled."""
    change.game.rolls += (Roll(RollKind.BY_HAND, "roles", tuple(roles)),)
    _give_roles(change, roles)


def _give_roles(change: Change, roles: Sequence[str]) -> None:
    game, scenario = change.game, scenario_of(change.game)
    game.players = tuple(
        Player(player.id, role, role, uses=_full_uses(scenario.role[role]))
        for player, role in zip(game.players, roles, strict=True)
    )
    for attribute in scenario.attributes:
        name = attribute.trait.id
        holders = hand_out(game, name, attribute.holders) if name in game.lineup.attributes else []
        for holder in holders:
            change.update(holder, attributes=(*game[holder].attributes, name))
            give(change, holder, attribute.trait, next((other for other in holders if other != holder), None))
    for player in game.players:
        for trait in role_of(game, player).passives:
            among = [
                other.id for other in game.players if role_of(game, other).faction.id == trait.dealt_against
            ]
            give(change, player.id, trait, pick(game, trait.id, player.id, among) if among else None)
    if scenario.undealt:
        scenario.undealt.begin(change)


def change_role(change: Change, player: int, role_id: str) -> RoleChanged:
    """Attributes, other statuses and what the player has learnt all stay."""
    game = change.game
    role, lost = scenario_of(game).role[role_id], {trait.id for trait in role_of(game, game[player]).passives}
    kept = [status for status in game[player].statuses if status.trait not in lost]
    statuses = (*kept, *(Status(trait.id) for trait in role.passives))
    change.update(player, role=role.id, uses=_full_uses(role), statuses=statuses)
    return RoleChanged(player, card(game, game[player]))


def swap_roles(change: Change, one: int, other: int) -> list[RoleChanged]:
    """Each takes over the other's role as it stands: what has been spent stays spent."""
    game = change.game

    def of_role(player: Player, wanted: bool) -> list[Status]:
        passives = role_of(game, player).passives
        return [
            held
            for trait, held in traits(game, player)
            if (trait.follows_role or trait in passives) == wanted
        ]

    for taker, giver in permutations((game[one], game[other])):
        statuses = (*of_role(taker, False), *of_role(giver, True))
        change.update(taker.id, role=giver.role, uses=giver.uses, statuses=statuses)
    return [RoleChanged(player, card(game, game[player])) for player in (one, other)]


def _full_uses(role: Role) -> dict[str, int]:
    performed = (each for each in role.faction.abilities if each.team_vote and each.team_vote.only == role.id)
    return {ability.id: ability.uses for ability in (*performed, *role.abilities) if ability.uses is not None}

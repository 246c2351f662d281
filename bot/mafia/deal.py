"""The deal: a function of the deck and the dice alone, so that a proof can repeat it."""

from collections.abc import Collection, Iterable, Sequence

from bot.dice.chance import Draw, choose, shuffled
from bot.mafia.roles import ROLES, Attribute, Role, Side
from bot.mafia.state import Player


def deal(
    ids: Sequence[int], deck: Iterable[Role], attributes: Collection[Attribute], draw: Draw
) -> tuple[Player, ...]:
    roles = dict(zip(ids, shuffled(sorted(deck, key=list(Role).index), draw), strict=True))
    holders = {
        attribute: shuffled(ids, draw)[: 2 if attribute is Attribute.LOVERS else 1]
        for attribute in Attribute
        if attribute in attributes
    }
    pair = holders.get(Attribute.LOVERS, [])
    lovers = dict(zip(pair, reversed(pair), strict=True))
    town = [player for player, role in roles.items() if ROLES[role].side is Side.TOWN]
    return tuple(
        Player(
            id=player,
            role=role,
            dealt=role,
            attributes=tuple(attribute for attribute, held_by in holders.items() if player in held_by),
            uses=ROLES[role].uses,
            lover=lovers.get(player),
            target=choose(town, draw) if role is Role.EXECUTIONER else None,
        )
        for player, role in roles.items()
    )

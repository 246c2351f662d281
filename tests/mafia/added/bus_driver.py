"""A Bus Driver swaps two players: what is aimed at one reaches the other."""

from bot.mafia.engine.effects import redirect
from bot.mafia.model.abilities import ANYONE, Ability, Purpose, Stage

REDIRECTING = Stage("redirect")


def _swap(night, action):
    one, other = action.reached
    redirect(night, {one: other, other: one})


SWAP = Ability("swap", Purpose.HELP, (ANYONE, ANYONE), stage=REDIRECTING, resolve=_swap)

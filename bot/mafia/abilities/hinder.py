"""Blocking a player's action, and silencing a player."""

from functools import partial

from bot.mafia.abilities.stages import BLOCKING, SILENCING
from bot.mafia.engine.effects import block, notify
from bot.mafia.engine.statuses import give
from bot.mafia.model.abilities import ANOTHER, Ability, Action, Purpose, Resolution, Trait
from bot.mafia.model.events import Notice

SILENCED = Trait("silenced", mark="🤐", silences=True)


def _block(night: Resolution, action: Action) -> None:
    block(night, action.target)


def _silence(notice: Notice, night: Resolution, action: Action) -> None:
    if night.change.game[action.target].alive:
        give(night.change, action.target, SILENCED, lasts=2)
        notify(night, action.target, notice)


BLOCK = Ability("block", Purpose.HINDER, (ANOTHER,), stage=BLOCKING, resolve=_block, unblockable=True)
BLACKMAIL = Ability(
    "blackmail",
    Purpose.PREY,
    (ANOTHER,),
    stage=SILENCING,
    resolve=partial(_silence, Notice("silenced")),
    gives=(SILENCED,),
)
SILENCE = BLACKMAIL.but(id="silence", purpose=Purpose.GAMBLE, resolve=partial(_silence, Notice("hushed")))

"""Stirring up the crowd, so that the next day may have two lynches."""

from bot.mafia.abilities.stages import INVESTIGATING
from bot.mafia.engine.statuses import give
from bot.mafia.model.abilities import Ability, Action, Purpose, Resolution, Trait
from bot.mafia.model.events import Announced

INCITED = Trait("incited")
"""On whoever did it, alive or dead, until the next day ends."""


def _incite(night: Resolution, action: Action) -> None:
    give(night.change, action.actor.id, INCITED, lasts=2)
    if Announced("incited") not in night.secrets:
        night.secrets.append(Announced("incited"))


INCITE = Ability("incite", Purpose.GAMBLE, stage=INVESTIGATING, resolve=_incite, gives=(INCITED,))

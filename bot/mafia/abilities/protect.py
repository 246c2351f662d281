"""Defences. An attack meets, in turn, a heal, a guard, a role's immunity and a vest."""

from bot.mafia.abilities.stages import PROTECTING
from bot.mafia.engine.statuses import give
from bot.mafia.model.abilities import (
    ANOTHER,
    ANYONE,
    Ability,
    Action,
    Cause,
    Defence,
    Purpose,
    Resolution,
    Trait,
)
from bot.mafia.model.events import Notice

HEALED = Trait("healed", defence=Defence(1, Notice("healed")))
GUARDED = Trait("guarded", defence=Defence(2, Notice("guarded"), once=True, stand_in=Cause("guarding")))
IMMUNE = Trait("immune", defence=Defence(3, Notice("unharmed")))
BULLETPROOF = Trait("bulletproof", defence=Defence(4, Notice("vest_spent"), once=True))


def _heal(night: Resolution, action: Action) -> None:
    give(night.change, action.target, HEALED, lasts=1)


def _guard(night: Resolution, action: Action) -> None:
    give(night.change, action.target, GUARDED, action.actor.id, lasts=1)


HEAL = Ability(
    "heal", Purpose.HELP, (ANYONE,), command="heal", stage=PROTECTING, resolve=_heal, gives=(HEALED,)
)
GUARD = Ability(
    "guard", Purpose.HELP, (ANOTHER,), command="heal", stage=PROTECTING, resolve=_guard, gives=(GUARDED,)
)

"""Poison, which kills a night later. Only a heal on that second night stops it."""

from bot.mafia.abilities.alert import ON_ALERT
from bot.mafia.abilities.protect import HEALED, IMMUNE
from bot.mafia.abilities.stages import KILLING
from bot.mafia.engine.effects import kill, notify
from bot.mafia.engine.statuses import give, status_of, take
from bot.mafia.model.abilities import ANYONE, Ability, Action, Cause, Purpose, Resolution, Trait
from bot.mafia.model.events import Notice
from bot.mafia.model.state import Outcome, Player, Status

_UNTIL_NEXT_NIGHT = 3


def _take_effect(night: Resolution, victim: Player, status: Status) -> None:
    take(night.change, victim.id, status)
    if status_of(night.change.game[victim.id], HEALED):
        notify(night, victim.id, Notice("cured"))
    elif status.other is not None:
        kill(night, victim.id, Cause("poison", by=night.evening[status.other].role))


POISONED = Trait("poisoned", stage=KILLING, resolve=_take_effect)


def _poison(night: Resolution, action: Action) -> None:
    victim = night.change.game[action.target]
    if status_of(victim, IMMUNE) or status_of(victim, ON_ALERT):
        action.outcome = Outcome.FAILED
        night.escapes.append((victim.id, Notice("unharmed")))
    else:
        give(night.change, victim.id, POISONED, action.actor.id, lasts=_UNTIL_NEXT_NIGHT)
        night.escapes.append((victim.id, Notice("poisoned")))


POISON = Ability(
    "poison", Purpose.PREY, (ANYONE,), command="kill", stage=KILLING, resolve=_poison, gives=(POISONED,)
)

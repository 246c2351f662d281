"""A night on alert: no attack succeeds, and no visitor survives."""

from bot.mafia.abilities.stages import PROTECTING
from bot.mafia.engine.effects import kill, visits
from bot.mafia.engine.statuses import give
from bot.mafia.model.abilities import Ability, Action, Cause, Defence, Purpose, Resolution, Trait
from bot.mafia.model.events import Notice

ON_ALERT = Trait("on_alert", defence=Defence(0, Notice("unharmed")))
"""It comes before a guard, who would otherwise die for someone in no danger."""


def _alert(night: Resolution, action: Action) -> None:
    """The visitors' actions still take effect, as those of all tonight's dead do."""
    veteran = action.actor
    give(night.change, veteran.id, ON_ALERT, lasts=1)
    for visitor, host in visits(night):
        if host == veteran.id:
            kill(night, visitor, Cause("veteran", by=veteran.role))


ALERT = Ability("alert", Purpose.GAMBLE, stage=PROTECTING, resolve=_alert, gives=(ON_ALERT,))

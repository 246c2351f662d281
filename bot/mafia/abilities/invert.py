"""A check of sides that a Joker can reverse."""

from msgspec.structs import replace

from bot.mafia.abilities.investigate import investigation
from bot.mafia.abilities.stages import DECEIVING
from bot.mafia.engine.statuses import give, status_of
from bot.mafia.model.abilities import ANYONE, Ability, Action, Learns, Purpose, Resolution, Trait
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Finding

INVERTED = Trait("inverted")


def _invert(night: Resolution, action: Action) -> None:
    give(night.change, action.target, INVERTED, lasts=1)


INVERT = Ability("invert", Purpose.GAMBLE, (ANYONE,), stage=DECEIVING, resolve=_invert, gives=(INVERTED,))


def _side(night: Resolution, action: Action, blank: Finding) -> Finding:
    """A role with a look of its own keeps it."""
    role = role_of(night.evening, night.evening[action.target])
    inverted = role.suspicious is None and bool(status_of(night.change.game[action.target], INVERTED))
    suspicious = role.looks_suspicious != inverted
    return replace(blank, suspicious=suspicious, wording="mafia" if suspicious else "not_mafia")


CHECK_SIDE = investigation("check", Learns.SUSPICION, _side).but(command="whois")

"""A Reviver brings back one of the dead."""

from bot.mafia.engine.effects import revive
from bot.mafia.model.abilities import Ability, Players, Purpose, Stage

REVIVING = Stage("revive")


def _revive(night, action):
    revive(night, action.target)


REVIVE = Ability("revive", Purpose.HELP, (Players(dead=True),), stage=REVIVING, resolve=_revive)

"""A block that also takes tomorrow's speech and vote, unless the Doctor comes."""

from bot.mafia.abilities.hinder import BLOCK
from bot.mafia.abilities.limits import not_twice_running
from bot.mafia.abilities.protect import HEALED
from bot.mafia.abilities.stages import SILENCING
from bot.mafia.engine.effects import notify
from bot.mafia.engine.statuses import give, status_of
from bot.mafia.model.abilities import Resolution, Trait
from bot.mafia.model.events import Notice
from bot.mafia.model.state import Player, Status

SEDUCE = BLOCK.but(wording="seduce", targets=(not_twice_running(BLOCK.id),))
SEDUCED = Trait("seduced", mark="🤐", silences=True, takes_vote=True)


def _silence(night: Resolution, blocker: Player, _status: Status) -> None:
    for action in night.actions:
        if action.actor.id == blocker.id:
            guest = night.change.game[action.target]
            if guest.alive and not status_of(guest, HEALED):
                give(night.change, guest.id, SEDUCED, lasts=2)
                notify(night, guest.id, Notice("seduced"))


SILENCES_THE_BLOCKED = Trait("silences_the_blocked", stage=SILENCING, resolve=_silence, gives=(SEDUCED,))

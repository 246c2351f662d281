"""A Hunter who dies, except by leaving, may shoot someone. The win is checked afterwards."""

from dataclasses import dataclass
from functools import partial

from bot.mafia.engine.agenda import push
from bot.mafia.engine.ending import settle
from bot.mafia.engine.removal import put_out
from bot.mafia.engine.tally import set_answers
from bot.mafia.model.abilities import ANOTHER, Ability, Cause, Purpose, Trait, When
from bot.mafia.model.events import Announced, Crowd
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import AgendaItem, Choice


def _not_the_hunter(game, player):
    return None if player.id == game.phase.subject else Reason.NOT_YOUR_ABILITY


FIRE = Ability("fire", Purpose.PREY, (ANOTHER,), When.BALLOT, barred=_not_the_hunter)


@dataclass(frozen=True)
class LastShot(PhaseRules):
    id = "last_shot"
    abilities = rulings = (FIRE,)
    delays_win = True

    def is_void(self, game, subject):
        return False

    def seconds(self, game):
        return 30

    def record(self, change, player, ability, choice):
        set_answers(change.game, player.id, choice)

    def is_done(self, game):
        return bool(game.answers)

    def finish(self, change):
        self.decide(change, *change.game.answers.get(change.game.phase.subject, [Choice(FIRE.id)]))

    def decide(self, change, ruling):
        news = partial(Announced, "fired", change.game.phase.subject, Crowd.EVERYONE)
        if ruling.player:
            put_out(change, ruling.player, Cause("hunter"), news)
        else:
            settle(change, (), (), whole_phase=False)


def _take_aim(change, player, _status, deaths):
    if any(death.player == player.id for death in deaths) and not player.gone:
        push(change.game, AgendaItem(LastShot.id, player.id))
    return ()


SHOOTS_WHEN_DYING = Trait("shoots_when_dying", after_deaths=_take_aim)

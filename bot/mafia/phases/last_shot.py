"""A player who has just died takes someone along. The win is checked afterwards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from bot.mafia.engine.agenda import push
from bot.mafia.engine.ending import settle
from bot.mafia.engine.removal import put_out
from bot.mafia.engine.tally import set_answers
from bot.mafia.model.abilities import ANOTHER, Ability, Cause, Purpose, Trait, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Crowd, Event, Notice, Notified
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import AgendaItem, Choice, Death, Fate, Game, Player, Status


def _not_the_shooter(game: Game, player: Player) -> Reason | None:
    return None if player.id == game.phase.subject else Reason.NOT_YOUR_ABILITY


LAST_SHOT = Ability(
    "last_shot", Purpose.HINDER, (ANOTHER,), When.BALLOT, barred=_not_the_shooter, command="kill"
)


@dataclass(frozen=True, kw_only=True)
class LastShot(PhaseRules):
    """List it in the scenario's `interruptions`, and give a role its `trait`.

    A subclass with an `id` and a `cause` of its own has words of its own.
    """

    length: int = 30

    id = "last_shot"
    cause: ClassVar[Cause] = Cause("hunter", Fate.SHOT)
    abilities = rulings = (LAST_SHOT,)
    delays_win = interrupts = True

    def trait(self, only: Callable[[Death], bool] = lambda _death: True) -> Trait:
        """Its holder has the shot after such a death, and never after leaving."""

        def take_aim(change: Change, player: Player, _: Status, deaths: Sequence[Death]) -> Iterator[Event]:
            if not player.gone and any(death.player == player.id and only(death) for death in deaths):
                push(change.game, AgendaItem(self.id, player.id))
            yield from ()

        return Trait(self.id, after_deaths=take_aim)

    def is_void(self, game: Game, subject: int | None) -> bool:
        """A shooter who leaves with the clock running holds their fire, so that the win is checked."""
        if subject is None or game[subject].alive or not game.living:
            return True
        return game[subject].gone and (game.phase.kind, game.phase.subject) != (self.id, subject)

    def seconds(self, game: Game) -> float:
        return self.length

    def opened(self, change: Change) -> None:
        assert change.game.phase.subject is not None
        if change.game.rules.way.private_line:
            change.emit(Notified(change.game.phase.subject, Notice("last_shot")))

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        set_answers(change.game, player.id, choice)

    def is_done(self, game: Game) -> bool:
        return bool(game.answers)

    def finish(self, change: Change) -> None:
        (choice,) = next(iter(change.game.answers.values()), [Choice(LAST_SHOT.id)])
        self.decide(change, choice)

    def decide(self, change: Change, ruling: Choice) -> None:
        shooter = change.game.phase.subject
        assert shooter is not None
        change.update_phase(subject=None)
        if ruling.player is None:
            change.emit(Announced("held_fire", shooter))
            settle(change, (), (), whole_phase=False)
        else:
            cause = replace(self.cause, by=change.game[shooter].role)
            put_out(change, ruling.player, cause, partial(Announced, self.id, shooter, Crowd.EVERYONE))

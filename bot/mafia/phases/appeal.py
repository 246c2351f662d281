"""The pause before a lynch, in which a Judge may cancel it."""

from dataclasses import dataclass

from bot.mafia.engine.agenda import move_on
from bot.mafia.engine.ending import end_day
from bot.mafia.engine.knowledge import possible_roles
from bot.mafia.engine.statuses import give, status_of
from bot.mafia.model.abilities import Ability, Purpose, Trait, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, DayEnd
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import Choice, Game, Player

PARDONED = Trait("pardoned")
"""Everyone has seen the holder spend the one pardon."""


def _pardon(change: Change, judge: Player, _choice: Choice) -> None:
    give(change, judge.id, PARDONED)
    change.update(judge.id, shown=judge.role)
    change.emit(Announced("pardon", judge.id))
    end_day(change, DayEnd.NOBODY)
    move_on(change)


def _out_of_turn(game: Game, _player: Player) -> Reason | None:
    return None if game.phase.kind == Appeal.id else Reason.WRONG_PHASE


PARDON = Ability(
    "pardon",
    Purpose.ACQUIT,
    when=When.DAY,
    uses=1,
    barred=_out_of_turn,
    at_once=_pardon,
    gives=(PARDONED,),
)


@dataclass(frozen=True, kw_only=True)
class Appeal(PhaseRules):
    """Whether it is held, and for how long, depends on public facts alone: not on whether a Judge lives."""

    length: int = 15

    id = "appeal"

    def is_void(self, game: Game, subject: int | None) -> bool:
        return (
            super().is_void(game, subject)
            or not any(PARDON in role.abilities for role in possible_roles(game))
            or any(status_of(player, PARDONED) for player in game.players)
        )

    def seconds(self, game: Game) -> float:
        return self.length

    def finish(self, change: Change) -> None:
        end_day(change, DayEnd.LYNCH, change.game.phase.subject)

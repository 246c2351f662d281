"""What those who leave a sport table may still say: a farewell, and the first victim's best move."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.mafia.engine.agenda import push
from bot.mafia.engine.protocol import note
from bot.mafia.model.abilities import Players, Purpose
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import AgendaItem, Game, Player, Target
from bot.mafia.phases.one_choice import NOT_THE_SUBJECT, OneChoice, subjects_move
from bot.mafia.phases.speeches import Turn

_SUSPECT = Players(dead_too=True, unless=NOT_THE_SUBJECT.unless)
BEST_MOVE = subjects_move("best_move", Purpose.HINDER, _SUSPECT, _SUSPECT, _SUSPECT).but(
    nobody="no_best_move"
)


@dataclass(frozen=True, kw_only=True)
class Farewell(Turn):
    length: int = 60

    id = "farewell"

    def is_void(self, game: Game, subject: int | None) -> bool:
        return subject is None or game[subject].gone

    def seconds(self, game: Game) -> float:
        return self.length

    def speakers(self, game: Game) -> dict[int, int]:
        assert game.phase.subject is not None
        return {game.phase.subject: self.length}


def grant_farewells(change: Change, leavers: Sequence[int]) -> None:
    if not change.game.over:
        push(change.game, *(AgendaItem(Farewell.id, leaver) for leaver in leavers))


@dataclass(frozen=True, kw_only=True)
class BestMove(OneChoice):
    """Its subject names three suspects. How many were hostile stays secret until the ending."""

    id = "best_move"
    abilities = rulings = (BEST_MOVE,)
    before_vote = True

    def is_void(self, game: Game, subject: int | None) -> bool:
        return subject is None or game[subject].gone

    def chosen(self, change: Change, subject: Player, targets: tuple[Target, ...]) -> None:
        game = change.game
        if not targets:
            return
        named = sorted(map(int, targets), key=game.seat)
        right = sum(role_of(game, game[suspect]).faction.hostile for suspect in named)
        # A shot mafioso knows the answer, so earns nothing by it.
        scores = right >= 2 and not role_of(game, subject).faction.hostile
        note(game, "best_move", named, [subject.id], right)
        if scores:
            note(game, "full_bonus" if right == len(named) else "half_bonus", by=[subject.id])
        change.emit(Announced("best_move", subject.id, others=tuple(named)))

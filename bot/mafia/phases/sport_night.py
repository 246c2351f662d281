"""A sport night: the first is the black team's minute to confer, and the others go into the protocol."""

from dataclasses import dataclass

from bot.mafia.engine.agenda import push
from bot.mafia.engine.protocol import note
from bot.mafia.model.change import Change
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import AgendaItem, Game, NightRecord
from bot.mafia.phases.farewell import BestMove, Farewell, grant_farewells
from bot.mafia.phases.night import Night

_MEETING_SECONDS = 60
_FIRST_SHOOTING_NIGHT = 2


@dataclass(frozen=True)
class SportNight(Night):
    def leads_to(self) -> tuple[PhaseRules, ...]:
        return BestMove(), Farewell()

    def seconds(self, game: Game) -> float:
        return _MEETING_SECONDS if game.phase.number == 1 else super().seconds(game)

    def is_done(self, game: Game) -> bool:
        """A fast night waits for nobody who has nothing to choose, and would cut the meeting short."""
        return super().is_done(game) and (game.phase.number > 1 or len(game.answers) == len(game.living))

    def resolved(self, change: Change, record: NightRecord) -> None:
        game = change.game
        if record.number == 1:
            return
        shots = [deed for deed in record.deeds if not scenario_of(game).ability[deed.ability].learns]
        for target in dict.fromkeys(deed.aimed[0] for deed in shots):
            note(game, "shot", [int(target)], hands=[deed.actor for deed in shots if deed.aimed[0] == target])
        if not record.deaths:
            note(game, "miss")
        for called in scenario_of(game).wake_order:
            for player in game.players:
                for finding in player.findings if role_of(game, player) is called else ():
                    if finding.night == record.number:
                        note(game, finding.wording, [finding.target], [player.id])

    def finish(self, change: Change) -> None:
        super().finish(change)
        game = change.game
        record = game.nights[-1]
        victims = [death.player for death in record.deaths]
        grant_farewells(change, victims)
        if record.number == _FIRST_SHOOTING_NIGHT and _left_on_first_day(game) < 2 and not game.over:
            push(game, *(AgendaItem(BestMove.id, victim) for victim in victims))

    def captions(self, game: Game) -> tuple[str, ...]:
        return ("conferring",) if game.phase.number == 1 else ("shooting",)

    def figures(self, game: Game) -> dict[str, int]:
        return {"talk": _MEETING_SECONDS} if game.phase.number == 1 else {}


def _left_on_first_day(game: Game) -> int:
    return sum(
        bool(each.death and each.death.number == 1 and not each.death.at_night) for each in game.players
    )

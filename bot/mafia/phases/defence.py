"""One player has the floor to defend themselves."""

from dataclasses import dataclass

from bot.mafia.engine.agenda import conclude
from bot.mafia.model.abilities import Ability, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import Choice, Game, Player


def _not_accused(game: Game, player: Player) -> Reason | None:
    return None if player.id == game.phase.subject else Reason.NOT_YOUR_ABILITY


def _rest(change: Change, _player: Player, _choice: Choice) -> None:
    conclude(change)


REST = Ability("rest", Purpose.PASS, when=When.BALLOT, barred=_not_accused, command="rest", at_once=_rest)


@dataclass(frozen=True, kw_only=True)
class DefenceSpeech(PhaseRules):
    length: int = 30

    id = "defence"
    abilities = (REST,)
    subject_has_floor = True

    def is_void(self, game: Game, subject: int | None) -> bool:
        """A moderator hears the defence unprompted."""
        return game.rules.way.moderated or super().is_void(game, subject)

    def seconds(self, game: Game) -> float:
        return self.length

    def enter(self, change: Change) -> None:
        phase = change.game.phase
        if phase.subject not in phase.tried:
            change.update_phase(tried=(*phase.tried, phase.subject))

    def captions(self, game: Game) -> tuple[str, ...]:
        return ("runoff", self.id) if game.phase.candidates else (self.id,)

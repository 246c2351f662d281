"""Phases in which one player makes one choice."""

from dataclasses import dataclass

from bot.mafia.engine.tally import set_answers
from bot.mafia.model.abilities import Ability, Names, Players, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import Choice, Game, Player, Target
from bot.mafia.phases.speeches import only_the_subject

Targets = tuple[Target, ...]

NOT_THE_SUBJECT = Players(
    unless=lambda game, player: Reason.NOT_YOURSELF if player.id == game.phase.subject else None
)
YES_OR_NO = Names("mafia.answer.{}", lambda _game: ("yes", "no"))


def subjects_move(name: str, purpose: Purpose, *targets: Players | Names) -> Ability:
    return Ability(name, purpose, targets, When.BALLOT, nobody=None, barred=only_the_subject)


@dataclass(frozen=True, kw_only=True)
class OneChoice(PhaseRules):
    """Its subject has the floor and makes the choice, or a moderator enters it."""

    length: int = 45

    subject_has_floor = True

    def seconds(self, game: Game) -> float:
        return self.length

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        set_answers(change.game, player.id, choice)

    def is_done(self, game: Game) -> bool:
        return bool(game.answers)

    def finish(self, change: Change) -> None:
        made = next(iter(change.game.answers.values()), None)
        self.decide(change, made[0] if made else Choice(self.id))

    def decide(self, change: Change, ruling: Choice) -> None:
        subject = change.game.phase.subject
        assert subject is not None
        self.chosen(change, change.game[subject], ruling.targets)

    def chosen(self, change: Change, subject: Player, targets: Targets) -> None:
        """There are no targets if time ran out."""
        raise NotImplementedError

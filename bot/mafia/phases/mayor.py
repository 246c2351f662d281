"""The pause after a second round, in which a Mayor may cancel it or choose who leaves."""

from dataclasses import dataclass

from bot.mafia.engine.knowledge import possible_roles
from bot.mafia.engine.statuses import has_void_vote, status_of, take
from bot.mafia.engine.tally import set_answers
from bot.mafia.model.abilities import Ability, Purpose, Trait, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.refusals import Refused
from bot.mafia.model.state import Choice, Game, Player, Status
from bot.mafia.phases.last_move import vote_out
from bot.mafia.phases.vote import VOTE

LAST_WORD = Trait("last_word")
"""Goes when it has been used."""


def _cannot_overrule(game: Game, player: Player) -> str | None:
    if not status_of(player, LAST_WORD):
        return "no_last_word"
    return "defendant" if player.id in game.phase.candidates else None


OVERRULE = Ability(
    "overrule", Purpose.GAMBLE, VOTE.targets, When.BALLOT, None, slot="veto", barred=_cannot_overrule
)
CANCEL = OVERRULE.but(id="cancel_vote", targets=())
LET_STAND = Ability("let_stand", Purpose.PASS, when=When.BALLOT, slot="veto", barred=_cannot_overrule)


@dataclass(frozen=True, kw_only=True)
class MayorsPause(PhaseRules):
    """It always runs its length, so that it says nothing of the Mayor. Its subject is who would leave."""

    length: int = 20
    sealed: bool = True

    id = "mayor"
    abilities = rulings = (OVERRULE, CANCEL, LET_STAND)

    def is_void(self, game: Game, subject: int | None) -> bool:
        """It is left out only where everyone knows that no Mayor was dealt."""
        return super().is_void(game, subject) or all(
            LAST_WORD not in role.passives for role in possible_roles(game)
        )

    def seconds(self, game: Game) -> float:
        return self.length

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        set_answers(change.game, player.id, choice)

    def finish(self, change: Change) -> None:
        mayor = _able_mayor(change.game)
        made = change.game.answers.get(mayor.id) if mayor else None
        self.decide(change, made[0] if made else Choice(LET_STAND.id))

    def decide(self, change: Change, ruling: Choice) -> None:
        if ruling.ability == LET_STAND.id:
            vote_out(change, change.game.phase.subject)
            return
        if (mayor := _able_mayor(change.game)) is None:
            raise Refused("no_last_word")
        take(change, mayor.id, Status(LAST_WORD.id))
        change.emit(Announced("overruled", ruling.player) if ruling.targets else Announced("vote_cancelled"))
        vote_out(change, ruling.player)


def _able_mayor(game: Game) -> Player | None:
    able = (each for each in game.living if not (_cannot_overrule(game, each) or has_void_vote(game, each)))
    return next(able, None)

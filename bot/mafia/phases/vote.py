"""An open vote on whom to lynch."""

from dataclasses import dataclass

from bot.mafia.engine.chance import break_tie
from bot.mafia.engine.ending import end_day
from bot.mafia.engine.tally import all_answered, day_tally, leaders, line_for
from bot.mafia.model.abilities import Ability, Players, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import DayEnd, TieBroken
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import Choice, Game, Judgement, Player
from bot.mafia.phases.ballot import Debate, votes_at_hand


def _not_standing(game: Game, player: Player) -> Reason | None:
    return Reason.BAD_TARGET if game.phase.candidates and player.id not in game.phase.candidates else None


VOTE = Ability("vote", Purpose.ACCUSE, (Players(unless=_not_standing),), When.BALLOT, command="punish")
SKIP = Ability("skip", Purpose.SKIP, when=When.BALLOT, command="skip")


@dataclass(frozen=True, kw_only=True)
class OpenVote(Debate):
    """It ends when all have voted and one name leads. At the deadline the roller breaks a tie."""

    id = "vote"
    abilities = (VOTE,)
    rulings = (VOTE.but(nobody=None), SKIP)

    def is_done(self, game: Game) -> bool:
        return all_answered(game) and len(leaders(day_tally(game))) <= 1

    def finish(self, change: Change) -> None:
        self.counted(change, day_tally(change.game))

    def poll(self, game: Game) -> Poll:
        standing = (Choice(VOTE.id, (each.id,)) for each in game.living if not _not_standing(game, each))
        return Poll((*standing, Choice(SKIP.id)), votes_at_hand(game))

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        game = change.game
        ahead = [choice.player for choice in leaders(tally)] or [None]
        lynched = ahead[0]
        if len(ahead) > 1:
            tie = break_tie(game, ahead)
            change.emit(TieBroken(tie))
            lynched = tie.picked
        if lynched is None:
            end_day(change, DayEnd.NOBODY, tally=tally)
            return
        backers = line_for(tally, Choice(VOTE.id, (lynched,))).voters
        opponents = tuple(voter for voter in game.answers if voter not in (*backers, lynched))
        game.judgements += (
            Judgement(game.phase.number, lynched, next(iter(backers), None), backers, opponents),
        )
        end_day(change, DayEnd.LYNCH, lynched, tally)

    def decide(self, change: Change, ruling: Choice) -> None:
        end_day(change, DayEnd.SKIPPED if ruling.player is None else DayEnd.LYNCH, ruling.player)

    def hint(self, game: Game) -> str | None:
        return "tied" if len(leaders(day_tally(game))) > 1 else None

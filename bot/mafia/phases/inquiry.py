"""The status inquiry: a morning majority may ask how many of each side are out."""

from collections import Counter
from dataclasses import dataclass

from bot.mafia.engine.memory import recall, remember
from bot.mafia.engine.tally import day_tally, line_for, majority
from bot.mafia.model.abilities import Ability, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Choice, Game, Player
from bot.mafia.phases.defence_vote import Round
from bot.mafia.phases.one_choice import YES_OR_NO

ASK_STATUS = Ability("ask_status", Purpose.HELP, (YES_OR_NO,), When.BALLOT, nobody=None)
_YES, _NO = (Choice(ASK_STATUS.id, (answer,)) for answer in ("yes", "no"))


@dataclass(frozen=True, kw_only=True)
class StatusInquiry(Round):
    times: int = 2
    length: int = 30

    id = "inquiry"
    abilities = (ASK_STATUS,)
    before_vote = True

    def is_void(self, game: Game, subject: int | None) -> bool:
        return len(game.living) == len(game.players) or len(recall(game, "inquiries")) >= self.times

    def asks(self, game: Game, player: Player) -> bool:
        """Saying nothing is a no, and no missed vote."""
        return False

    def is_done(self, game: Game) -> bool:
        living, tally = len(game.living), day_tally(game)
        yes, no = line_for(tally, _YES).votes, line_for(tally, _NO).votes
        return yes >= majority(living) or living - no < majority(living)

    def poll(self, game: Game) -> Poll:
        return Poll((_YES,), len(game.living), majority(len(game.living)))

    def figures(self, game: Game) -> dict[str, int]:
        return {"needed": majority(len(game.living)), "left": self.times - len(recall(game, "inquiries"))}

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        game = change.game
        if line_for(tally, _YES).votes >= majority(len(game.living)):
            remember(game, "inquiries", *recall(game, "inquiries"), game.phase.number)
            out = Counter(role_of(game, player).faction.side for player in game.players if not player.alive)
            counts = tuple((f"roles.side.{side}", out[side]) for side in scenario_of(game).sides)
            change.emit(Announced("status", counts=counts))

"""A first vote, a defence for the top two and any tied with them, and a second vote between those."""

from dataclasses import dataclass, field

from bot.mafia.engine.agenda import push
from bot.mafia.engine.ending import end_day
from bot.mafia.engine.tally import all_answered, leaders
from bot.mafia.model.change import Change
from bot.mafia.model.events import DayEnd
from bot.mafia.model.facts import Count
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.state import AgendaItem, Game
from bot.mafia.phases.defence import DefenceSpeech
from bot.mafia.phases.vote import OpenVote


@dataclass(frozen=True, kw_only=True)
class SecondVote(OpenVote):
    length: int = 60

    id = "runoff"
    before_vote = False

    def seconds(self, game: Game) -> float:
        return self.length

    def speakers(self, game: Game) -> dict[int, int]:
        return {each: DefenceSpeech.length for each in game.phase.candidates if game[each].alive}

    def figures(self, game: Game) -> dict[str, int]:
        return {}

    def forestall(self, change: Change) -> bool:
        game = change.game
        if any(game[player].alive for player in game.phase.candidates):
            return False
        end_day(change, DayEnd.NOBODY)
        return True


@dataclass(frozen=True, kw_only=True)
class Runoff(OpenVote):
    """A moderator counts both votes, or holds them unaided and records only who is lynched."""

    defence: DefenceSpeech = field(default_factory=DefenceSpeech)
    second_vote: SecondVote = field(default_factory=SecondVote)

    id = "first_vote"

    def leads_to(self) -> tuple[PhaseRules, ...]:
        return self.defence, self.second_vote

    def is_done(self, game: Game) -> bool:
        return all_answered(game)

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        if all(choice.player is None for choice in leaders(tally)):
            end_day(change, DayEnd.NOBODY, tally=tally)
            return
        named = [count for count in tally if count.choice.targets]
        finalists = tuple(count.choice.player for count in named if count.votes >= named[:2][-1].votes)
        change.update_phase(candidates=finalists)
        defences = (AgendaItem(self.defence.id, finalist) for finalist in finalists)
        push(change.game, *defences, AgendaItem(self.second_vote.id))

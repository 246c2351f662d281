"""What the phases in which the living vote in public have in common."""

from dataclasses import dataclass, replace

from bot.mafia.engine.statuses import has_vote, is_silenced, vote_weight
from bot.mafia.engine.tally import all_answered, set_answers
from bot.mafia.model.abilities import Ability
from bot.mafia.model.change import Change
from bot.mafia.model.options import Option
from bot.mafia.model.phases import LAST_CALL_SECONDS, PhaseRules
from bot.mafia.model.state import Choice, Game, Player

_SPEECH_SECONDS, _CHALLENGE_SECONDS, _TALK_SECONDS = 60, 30, 180


@dataclass(frozen=True, kw_only=True)
class Ballot(PhaseRules):
    """Everyone alive but its subject has one vote, which they may change. It lasts the whole day."""

    last_call = True

    def seconds(self, game: Game) -> float:
        return float(game.rules[Option.DAY_TIME])

    def enter(self, change: Change) -> None:
        if self.last_call:
            change.update_phase(reminded=self.seconds(change.game) <= LAST_CALL_SECONDS)

    def asks(self, game: Game, player: Player) -> bool:
        return _votes(game, player)

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        if change.game.answers.get(player.id) != (choice,):
            set_answers(change.game, player.id, choice)

    def withdraw(self, change: Change, player: Player) -> None:
        set_answers(change.game, player.id)

    def is_done(self, game: Game) -> bool:
        return all_answered(game)


@dataclass(frozen=True, kw_only=True)
class Debate(Ballot):
    """A vote with no speeches of its own before it. A moderator may still time a round, or free talk."""

    before_vote = True  # its talk and its votes go on together

    def speakers(self, game: Game) -> dict[int, int]:
        """The opener moves on a seat each day."""
        first = (game.phase.number - 1) % len(game.players)
        order = (*game.players[first:], *game.players[:first])
        return {each.id: _SPEECH_SECONDS for each in order if each.alive and not is_silenced(game, each)}

    def figures(self, game: Game) -> dict[str, int]:
        return {"challenge": _CHALLENGE_SECONDS, "talk": _TALK_SECONDS} if game.rules.way.moderated else {}


def votes_at_hand(game: Game) -> int:
    """Those of everyone who may vote, each by its weight."""
    return sum(vote_weight(game, player) for player in game.living if _votes(game, player))


def _votes(game: Game, player: Player) -> bool:
    return player.id != game.phase.subject and has_vote(game, player)


def chosen_by(option: Option, **phases: PhaseRules) -> tuple[PhaseRules, ...]:
    """For a scenario's cycle: the one of these that the option's value names."""
    return tuple(replace(phase, only_if=(option, value)) for value, phase in phases.items())

"""Counting votes, and who is still waited for."""

from collections.abc import Iterable

from bot.mafia.engine.statuses import vote_weight
from bot.mafia.model.abilities import Purpose
from bot.mafia.model.facts import Count
from bot.mafia.model.scenario import phase_rules
from bot.mafia.model.state import Choice, Game, Player


def count_votes(ballots: Iterable[tuple[int, Choice, int]]) -> tuple[Count, ...]:
    """From each voter, choice and weight. The most votes come first."""
    lines: dict[Choice, tuple[list[int], list[int]]] = {}
    for voter, choice, weight in ballots:
        voters, weights = lines.setdefault(choice, ([], []))
        voters.append(voter)
        weights.append(weight)
    counts = [Count(choice, tuple(voters), sum(weights)) for choice, (voters, weights) in lines.items()]
    return tuple(sorted(counts, key=lambda count: -count.votes))


def day_tally(game: Game) -> tuple[Count, ...]:
    if not game.phase.is_day or not game.answers:
        return ()
    weights = {player.id: vote_weight(game, player) for player in game.players if player.id in game.answers}
    return count_votes(
        [(voter, choice, weights[voter]) for voter, made in game.answers.items() for choice in made]
    )


def is_vote(game: Game) -> bool:
    """Whether the phase asks the table whom to try or lynch."""
    if not game.phase.is_day or phase_rules(game).subject_has_floor:
        return False
    return any(each.purpose in (Purpose.ACCUSE, Purpose.CONVICT) for each in phase_rules(game).abilities)


def line_for(tally: Iterable[Count], choice: Choice) -> Count:
    return next((count for count in tally if count.choice == choice), Count(choice, (), 0))


def leaders(tally: tuple[Count, ...]) -> list[Choice]:
    return [count.choice for count in tally if count.votes == tally[0].votes]


def majority(voters: int) -> int:
    return voters // 2 + 1


def set_answers(game: Game, player: int, *made: Choice) -> None:
    """Replaces a player's answers, and moves them to the end of the queue."""
    answers = dict(game.answers)
    answers.pop(player, None)
    game.answers = answers | {player: made} if made else answers


def unanswered(game: Game) -> list[Player]:
    """The living whom the phase asks and who have said nothing, the idle included."""
    rules = phase_rules(game)
    return [player for player in game.living if player.id not in game.answers and rules.asks(game, player)]


def all_answered(game: Game) -> bool:
    rules, answers = phase_rules(game), game.answers
    return bool(answers) and not any(
        player.id not in answers and not player.idle and rules.asks(game, player) for player in game.living
    )

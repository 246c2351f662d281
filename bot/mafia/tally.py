"""Counting votes, and who is still waited for."""

from collections.abc import Iterable

from bot.mafia.jail import holds, known_holds
from bot.mafia.knowledge import Count
from bot.mafia.offers import open_verbs
from bot.mafia.options import Mode
from bot.mafia.roles import Role, Side, Verb
from bot.mafia.state import Choice, Game, PhaseKind, Player

_BALLOTS = (PhaseKind.VOTE, PhaseKind.RUNOFF, PhaseKind.NOMINATION, PhaseKind.VERDICT)


def _count(ballots: Iterable[tuple[int, Choice, int]]) -> tuple[Count, ...]:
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
    weights = {player.id: player.weight for player in game.players if player.id in game.answers}
    return _count((voter, made[0], weights[voter]) for voter, made in game.answers.items())


def line_for(tally: Iterable[Count], choice: Choice) -> Count:
    return next((count for count in tally if count.choice == choice), Count(choice, (), 0))


def leaders(tally: tuple[Count, ...]) -> list[int | None]:
    return [count.choice.target for count in tally if count.votes == tally[0].votes]


def votes_to_nominate(living: int) -> int:
    return max(2, -(-living // 3))


def majority(voters: int) -> int:
    return voters // 2 + 1


def free_mafia(game: Game, held: dict[int, int]) -> list[Player]:
    return [
        player for player in game.living if player.spec.side is Side.MAFIA and player.id not in held.values()
    ]


def _kill_votes(game: Game, family: list[Player]) -> dict[int, int | None]:
    voters = {player.id for player in family}
    return {
        voter: choice.target
        for voter, made in game.answers.items()
        if voter in voters
        for choice in made
        if choice.verb in (Verb.KILL, Verb.SLEEP)
    }


def _count_kills(votes: dict[int, int | None]) -> tuple[Count, ...]:
    return _count((voter, Choice(Verb.KILL, target), 1) for voter, target in votes.items())


def family_tally(game: Game) -> tuple[Count, ...]:
    return _count_kills(_kill_votes(game, free_mafia(game, known_holds(game))))


def kill_leaders(game: Game) -> list[int | None]:
    """A missing vote is one for nobody, unless it is not waited for. The Godfather's settles a tie."""
    family = free_mafia(game, holds(game))
    cast = _kill_votes(game, family)
    ahead = leaders(_count_kills({player.id: None for player in family if not player.idle} | cast))
    for player in family:
        if player.role is Role.GODFATHER and player.id in cast and cast[player.id] in ahead:
            return [cast[player.id]]
    return ahead


def yet_to_vote(game: Game) -> tuple[int, ...]:
    """The idle are listed too: leaving them out would show who answered last night."""
    if game.mode is Mode.TABLE or game.phase.kind not in _BALLOTS:
        return ()
    return tuple(
        player.id
        for player in game.living
        if player.id not in game.answers and player.id != game.phase.accused
    )


def is_asked(game: Game, player: Player) -> bool:
    """Whether this phase wants an answer of a living player."""
    if game.phase.kind is PhaseKind.NIGHT:
        return not game.rules.fast_night or open_verbs(game, player) != [Verb.SLEEP]
    return game.phase.kind in _BALLOTS and player.id != game.phase.accused


def all_answered(game: Game) -> bool:
    awaited = [player for player in game.living if not player.idle]
    if not game.answers or any(
        player.id not in game.answers and is_asked(game, player) for player in awaited
    ):
        return False
    return game.phase.is_day or all(_done_for_tonight(game, player) for player in awaited)


def _done_for_tonight(game: Game, player: Player) -> bool:
    made = {choice.verb for choice in game.answers.get(player.id, ())}
    return Verb.SLEEP in made or {*made, Verb.SLEEP}.issuperset(open_verbs(game, player))

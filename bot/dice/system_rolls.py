"""Throws a system's dice under the roller's limits, and has the system judge them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from bot.dice.errors import Span
from bot.dice.results import Die, Pool, Result, SystemResult
from bot.dice.source import DiceSource
from bot.dice.systems.declaration import HITS, ONES, Chain, Dice, Faces, System
from bot.dice.systems.verdicts import Outcome

_Thrown = tuple[Dice, list[Chain]]


def roll_system(system: System, source: DiceSource, span: Span) -> Result:
    thrown = [(dice, _throw(dice, dice.count, source, span)) for dice in system.dice()]
    return _result(system, thrown, system.judge, pushed=False)


def faces_that_stay(result: Result) -> list[int] | None:
    """For a roll that can be pushed, how many dice show each face that stays, in the order declared."""
    if result.system is None or result.system.pushed:
        return None
    pools = result.system.pools
    counts = [sum(die.face == face for die in fell) for dice, fell in pools for face in dice.stays]
    return counts if counts and sum(counts) < sum(dice.count for dice, _ in pools) else None


def push(system: System, staying: Sequence[int], source: DiceSource) -> Result:
    """Throws all other dice again. `staying` is what `faces_that_stay` gave."""
    counts = iter(staying)
    thrown: list[_Thrown] = []
    for dice in system.dice():
        kept: list[Chain] = [(face,) for face in dice.stays for _ in range(next(counts))]
        thrown.append((dice, kept + _throw(dice, dice.count - len(kept), source, Span(0, 0))))
    return _result(system, thrown, system.judge_pushed, pushed=True)


def _throw(dice: Dice, count: int, source: DiceSource, span: Span) -> list[Chain]:
    """As in plain notation, each die's chain is drawn whole, after the pool."""
    chains = []
    for die in source.throw(count, dice.sides, span):
        chain: Chain = (int(die.face),)
        while dice.goes_on(chain):
            [more] = source.throw(1, dice.sides, span, again=not dice.standing(chain))
            chain += (int(more.face),)
        chains.append(chain)
    return chains


def _result(
    system: System, thrown: Sequence[_Thrown], judge: Callable[[Faces], Outcome], *, pushed: bool
) -> Result:
    tally: Counter[str | tuple[str, Chain]] = Counter()
    for dice, chains in thrown:
        for chain in chains:
            tally.update(dice.tally(chain))
    outcome = judge(Faces(tally))
    pools = tuple(
        (dice, tuple(die for chain in chains for die in _marked(dice, chain, outcome)))
        for dice, chains in thrown
    )
    term = Pool(outcome.total, system.notation(), tuple(die for _, fell in pools for die in fell))
    return Result(term, system=SystemResult(outcome, pools, pushed))


def _marked(dice: Dice, chain: Chain, outcome: Outcome) -> Iterator[Die]:
    faces = dice.standing(chain)
    if faces != chain:
        yield Die(dice.sides, chain[0], chain[0], dropped=True)
    decisive = (dice.name, sum(faces)) in outcome.decisive
    for place, face in enumerate(faces):
        marks = dice.marks_of(face, added=place > 0)
        score = int(decisive) or marks.get(HITS, 0) - marks.get(ONES, 0)
        yield Die(dice.sides, face, face, extra=place > 0, score=score)

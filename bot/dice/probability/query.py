"""From typed text to odds."""

import time
from collections.abc import Sequence
from contextlib import suppress

from bot.dice.chance import Draw, system_draw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.evaluator import evaluate
from bot.dice.probability.budget import Budget, TooCostlyError
from bot.dice.probability.damage import damage_odds, is_attack_with_damage, rolled_damage
from bot.dice.probability.distribution import Odds, Verdicts
from bot.dice.probability.exact import has_endless_chains, judged_odds, total_odds
from bot.dice.probability.judged import Judged, judged_result, verdicts_of
from bot.dice.probability.sampling import sample
from bot.dice.probability.sums import is_whole
from bot.dice.probability.systems import system_odds
from bot.dice.probability.weights import Weights
from bot.dice.reading import parse
from bot.dice.source import DiceSource
from bot.dice.suggestions import with_suggestions
from bot.dice.syntax import Dice, GameRoll, Group, Modified, Node, Parentheses, Roll, Value, children, walk

_SECONDS = 0.9
_LEAST_SAMPLING_SECONDS = 0.3


def odds(text: str, draw: Draw = system_draw) -> Odds:
    """The chances of one roll; with repeats, of each repeat. `draw` serves only an estimate."""
    started = time.monotonic()
    rolls = read_query(text)
    first = rolls[0]
    explodes = any(map(has_endless_chains, rolls))
    expression, measure = "; ".join(_expression(roll, text) for roll in rolls), _measure(rolls)
    system = first.tree.system if isinstance(first.tree, GameRoll) else None

    def answer(samples: int | None, totals: Weights[Value], judged: Weights[Judged] | None) -> Odds:
        counts = measure in ("successes", "hits")
        verdicts = Verdicts(verdicts_of(first), judged) if judged and verdicts_of(first) else None
        return Odds(expression, first.label, counts, explodes, samples, totals, verdicts, measure, system)

    with suppress(TooCostlyError):
        totals, judged = _exactly(rolls, Budget(cuts_tails=explodes))
        # With no total at all, sampling finds the roller's own reason.
        if totals:
            return answer(None, totals, judged)
    seconds = max(started + _SECONDS - time.monotonic(), _LEAST_SAMPLING_SECONDS)
    try:
        judged = sample(lambda: _rolled_once(rolls, DiceSource(draw)), seconds)
    except NotationError as error:
        raise with_suggestions(error, text) from None
    return answer(judged.whole, _totals(judged, Budget()), judged)


def read_query(text: str) -> tuple[Roll, ...]:
    """One roll, or an attack and its damage. An error suggests nothing else either."""
    try:
        rolls = parse(text)
    except NotationError as error:
        error.cures = tuple(cure for cure in error.cures if _is_one_query(parse(cure)))
        raise
    if not _is_one_query(rolls):
        raise NotationError(Code.ONE_ROLL_ONLY, Span(rolls[0].span.start, rolls[-1].span.end))
    return rolls


def _is_one_query(rolls: Sequence[Roll]) -> bool:
    return len(rolls) == 1 or is_attack_with_damage(rolls)


def _exactly(rolls: Sequence[Roll], budget: Budget) -> tuple[Weights[Value], Weights[Judged] | None]:
    roll, judged = rolls[0], None
    if rolls[1:]:
        judged = damage_odds(roll, rolls[1], budget)
    elif isinstance(roll.tree, GameRoll):
        judged = system_odds(roll.tree.system, budget)
    elif roll.difficulty:
        judged = judged_odds(roll, budget)
    totals = total_odds(roll, budget) if judged is None else _totals(judged, budget)
    # For the mean, the spread and the bars, which are yet to come.
    budget.spend(len(totals) * (1.2 + totals.whole.bit_length() / 400 if is_whole(totals) else 3))
    return totals, judged


def _rolled_once(rolls: Sequence[Roll], source: DiceSource) -> Judged:
    if rolls[1:]:
        return rolled_damage(rolls[0], rolls[1], source)
    return judged_result(evaluate(rolls[0], source), rolls[0])


def _totals(judged: Weights[Judged], budget: Budget) -> Weights[Value]:
    return judged.map(lambda each: each.total, budget, steps=0.4)


def _measure(rolls: Sequence[Roll]) -> str:
    tree = rolls[0].tree
    if isinstance(tree, GameRoll):
        return tree.system.measure
    return "damage" if rolls[1:] else "successes" if _is_count(tree) else "total"


def _is_count(tree: Node) -> bool:
    match tree:
        case Parentheses(inner=inner) | Group(members=[inner]):
            return _is_count(inner)
    return isinstance(tree, Modified) and tree.is_count


def _expression(roll: Roll, text: str) -> str:
    """The roller's echo, unless that would differ from one roll to the next."""
    if isinstance(roll.tree, GameRoll):
        return roll.tree.system.notation()
    if not any(_has_rolled_argument(tree) for tree in (roll.tree, roll.difficulty) if tree):
        with suppress(NotationError):
            return evaluate(roll, DiceSource(lambda sides: (sides + 1) // 2)).expression
    return " ".join(roll.span.of(text).split())


def _has_rolled_argument(tree: Node) -> bool:
    pools = [node for node in walk(tree) if isinstance(node, Dice | Modified)]
    arguments = [each for pool in pools for each in children(pool)[isinstance(pool, Modified) :]]
    return any(isinstance(node, Dice) for argument in arguments for node in walk(argument))

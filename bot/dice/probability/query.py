"""From typed text to odds."""

import time
from contextlib import suppress

from bot.dice.chance import Draw, system_draw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.evaluator import evaluate
from bot.dice.probability.budget import TooDearError
from bot.dice.probability.distribution import Odds
from bot.dice.probability.exact import explodes, work_out
from bot.dice.probability.sampling import sample
from bot.dice.reading import parse
from bot.dice.source import DiceSource
from bot.dice.suggestions import with_suggestions
from bot.dice.syntax import Dice, Group, Modified, Node, Parentheses, Roll, children, walk

_SECONDS = 0.9
_LEAST_SAMPLING_SECONDS = 0.3


def odds(text: str, draw: Draw = system_draw) -> Odds:
    """The chances of one roll; with repeats, of each repeat. `draw` serves only an estimate."""
    started = time.monotonic()
    roll, *others = parse(text)
    if others:
        raise NotationError(Code.ONE_ROLL_ONLY, Span(roll.span.start, others[-1].span.end))
    heading = _expression(roll, text), roll.label, _is_count(roll.tree), explodes(roll)
    with suppress(TooDearError):
        totals, degrees = work_out(roll)
        # With no total at all, sampling finds the roller's own reason.
        if totals:
            return Odds(*heading, None, totals, degrees)
    seconds = max(started + _SECONDS - time.monotonic(), _LEAST_SAMPLING_SECONDS)
    try:
        totals, degrees = sample(roll, draw, seconds)
    except NotationError as error:
        raise with_suggestions(error, text) from None
    return Odds(*heading, totals.whole, totals, degrees)


def _is_count(tree: Node) -> bool:
    match tree:
        case Parentheses(inner=inner) | Group(members=[inner]):
            return _is_count(inner)
    return isinstance(tree, Modified) and tree.is_count


def _expression(roll: Roll, text: str) -> str:
    """The roller's echo, unless that would differ from one roll to the next."""
    if not any(_has_rolled_argument(tree) for tree in (roll.tree, roll.difficulty) if tree):
        with suppress(NotationError):
            return evaluate(roll, DiceSource(lambda sides: (sides + 1) // 2)).expression
    return " ".join(roll.span.of(text).split())


def _has_rolled_argument(tree: Node) -> bool:
    pools = [node for node in walk(tree) if isinstance(node, Dice | Modified)]
    arguments = [each for pool in pools for each in children(pool)[isinstance(pool, Modified) :]]
    return any(isinstance(node, Dice) for argument in arguments for node in walk(argument))

"""From typed text to results."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.dice.chance import Draw, system_draw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.evaluator import evaluate
from bot.dice.reading import parse, parse_one
from bot.dice.results import Result
from bot.dice.source import DiceSource
from bot.dice.suggestions import with_suggestions
from bot.dice.syntax import Roll


class Rolled(NamedTuple):
    """One roll of a message, with a result for each repeat."""

    roll: Roll
    results: tuple[Result, ...]

    @property
    def label(self) -> str | None:
        return self.roll.label


def roll(text: str, draw: Draw = system_draw) -> Result:
    """Rolls one expression. `draw` takes a die's number of sides and returns a face."""
    written = parse_one(text)
    try:
        return evaluate(written, DiceSource(draw))
    except NotationError as error:
        raise with_suggestions(error, text) from None


def roll_message(text: str, draw: Draw = system_draw) -> tuple[Rolled, ...]:
    """Rolls all that a message asks for: several rolls, their repeats and their labels."""
    return roll_parsed(parse(text), text, DiceSource(draw))


def roll_parsed(rolls: Sequence[Roll], text: str, source: DiceSource) -> tuple[Rolled, ...]:
    try:
        return tuple(
            Rolled(each, tuple(evaluate(each, source) for _ in range(each.repeats))) for each in rolls
        )
    except NotationError as error:
        raise with_suggestions(error, text) from None


def roll_percentile(text: str, draw: Draw = system_draw) -> tuple[Rolled, ...]:
    """A d100. The text may hold a label and nothing else."""
    try:
        first, *others = parse(text)
    except NotationError:
        first = None
    if first is None or others or first.span.end:
        words = text.strip()
        start = text.index(words)
        raise NotationError(Code.UNQUOTED_LABEL, Span(start, start + len(words)), cures=(f'"{words}"',))
    return roll_message(f"d100 {text.strip()}", draw)

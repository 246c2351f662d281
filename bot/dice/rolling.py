"""From typed text to results."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.dice.chance import Draw, SeededDraw, system_draw
from bot.dice.critical import with_doubled_dice
from bot.dice.errors import Code, NotationError
from bot.dice.evaluator import evaluate
from bot.dice.parser import parse_text
from bot.dice.reading import parse, parse_one
from bot.dice.results import Attack, Result
from bot.dice.source import DiceSource
from bot.dice.suggestions import with_suggestions
from bot.dice.syntax import Roll


class Rolled(NamedTuple):
    """One roll of a message, with a result for each repeat. After an attack that missed, it has none."""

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


def roll_message(text: str, draw: Draw = system_draw, *, lenient: bool = False) -> tuple[Rolled, ...]:
    """Rolls all that a message asks for: several rolls, their repeats and their labels.

    `lenient` reads it as `parse_text` does, for notation that a chat's buttons already hold.
    """
    return roll_parsed(parse_text(text, lenient=True) if lenient else parse(text), text, DiceSource(draw))


def roll_saved(text: str) -> tuple[Rolled, ...]:
    """For a panel's button, which goes on working even if its notation would no longer be accepted."""
    try:
        return roll_message(text)
    except NotationError as error:
        if error.code not in (Code.ROLL_IN_LABEL, Code.MIXED_DIE_LETTERS):
            raise
    return roll_message(text, lenient=True)


def roll_parsed(rolls: Sequence[Roll], text: str, source: DiceSource) -> tuple[Rolled, ...]:
    rolled = []
    attacks: tuple[Result, ...] = ()
    try:
        for each in rolls:
            if attacks and not each.attack:
                results = tuple(_after_attacks(each, attacks, source))
            else:
                results = tuple([evaluate(each, source) for _ in range(each.repeats)])
            if each.attack:
                attacks = results
            rolled.append(Rolled(each, results))
    except NotationError as error:
        raise with_suggestions(error, text) from None
    return tuple(rolled)


def _after_attacks(roll: Roll, attacks: Sequence[Result], source: DiceSource) -> Iterator[Result]:
    """The roll's results for each hit."""
    hits = [attack.verdict for attack in attacks if attack.verdict is not Attack.MISS]
    if not hits:
        # A fault such as 1d0 must not wait for a hit to show.
        evaluate(roll, DiceSource(SeededDraw(b"")))
    for hit in hits:
        yield from (evaluate(after_hit(roll, hit), source) for _ in range(roll.repeats))


def after_hit(roll: Roll, hit: str | None) -> Roll:
    """The roll that follows an attack, as that hit makes it."""
    doubles = hit is Attack.CRITICAL_HIT and not roll.doubled and roll.difficulty is None
    return roll._replace(tree=with_doubled_dice(roll.tree)) if doubles else roll

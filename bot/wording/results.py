"""Results as Telegram HTML. They read the same in every language, since a chat has no one language."""

from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup, escape

from bot.dice.results import Die, Formula, Result, Term, kept_pools
from bot.dice.rolling import Rolled
from bot.dice.syntax import Value
from bot.i18n import without_tags
from bot.wording.text import ELLIPSIS, cut, user_text

LONGEST_LABEL = 100
_LONGEST_MESSAGE = 3_500
_MOST_ENTITIES = 100
_SHOWN_DIGITS = 12
# With these, the 200 results that a message can have fit Telegram's 4,096 characters.
_CUT_EXPRESSION = 60
_CUT_LABEL = 15
_CUT_TOTAL = 16

Form = Callable[[Rolled], Iterator[str]]


def short_form(rolls: Sequence[Rolled]) -> Markup:
    """A line for each result, under its label. Where that is too long, less of all but the totals."""
    return _first_that_fits(rolls, [_lines, _totals_by_expression])


def full_form(rolls: Sequence[Rolled]) -> Markup:
    """With the dice under each line, if they fit."""
    return _first_that_fits(rolls, [_lines_with_dice, _lines, _totals_by_expression])


def quoted(text: str | None, limit: int = LONGEST_LABEL) -> Markup:
    """A label or question, to stand above its answer. Nothing if there is none to see."""
    shown = user_text(text or "", limit)
    return Markup(f"<blockquote>{shown}</blockquote>\n" if shown.strip() else "")


def result_line(result: Result) -> Markup:
    return Markup(f"<code>{escape(result.expression)}</code> = {outcome(result)}")


def outcome(result: Result) -> Markup:
    """What follows the equals sign."""
    headline = f"<b>{_headline(result)}</b>"
    if result.natural is not None:
        return Markup(f"{headline} (natural {result.natural})")
    if result.degree or result.successes is None:
        return Markup(headline)
    return Markup(f"<b>{_tally(result)}</b>" if result.is_bare_count else f"{headline} ({_tally(result)})")


def dice_line(result: Result) -> Markup:
    """The expression with its dice in place of their notation. Nothing if it has no dice."""
    terms = [result.term, result.difficulty] if result.difficulty else [result.term]
    if not any(pool for term in terms for pool in kept_pools(term)):
        return Markup()
    return Markup(" vs ".join(_dice(term, styled=True) for term in terms))


def number(value: Value) -> str:
    """Whole numbers in full; fractions without the noise in their last digits."""
    if isinstance(value, int) or abs(value) >= 10 ** (_SHOWN_DIGITS - 2):
        return str(value)
    return f"{value:.{_SHOWN_DIGITS}g}"


def _first_that_fits(rolls: Sequence[Rolled], forms: Sequence[Form]) -> Markup:
    for form in forms:
        if message := _if_it_fits(_labelled(rolls, form, LONGEST_LABEL)):
            return message
    return Markup("\n".join(_labelled(rolls, _totals_alone, _CUT_LABEL)))


def _labelled(rolls: Sequence[Rolled], form: Form, longest_label: int) -> Iterator[str]:
    for rolled in rolls:
        if label := quoted(rolled.label, longest_label):
            yield label.removesuffix("\n")
        yield from form(rolled)


def _if_it_fits(lines: Iterator[str]) -> Markup | None:
    """Stops at the line that overflows, so that a form which cannot fit is not written out."""
    taken: list[str] = []
    characters = entities = 0
    for line in lines:
        characters += len(without_tags(Markup(line))) + bool(taken)
        entities += line.count("</")
        if characters > _LONGEST_MESSAGE or entities > _MOST_ENTITIES:
            return None
        taken.append(line)
    return Markup("\n".join(taken))


def _lines_with_dice(rolled: Rolled) -> Iterator[str]:
    for result in rolled.results:
        yield result_line(result)
        if dice := dice_line(result):
            yield dice


def _lines(rolled: Rolled) -> Iterator[str]:
    return map(result_line, rolled.results)


def _totals_by_expression(rolled: Rolled) -> Iterator[str]:
    first, *others = dict.fromkeys(result.expression for result in rolled.results)
    # Computed counts make the repeats' echoes differ, and then none stands for all.
    expression = ELLIPSIS if others else cut(first, _CUT_EXPRESSION)
    repeats = f"{len(rolled.results)}x" if len(rolled.results) > 1 else ""
    yield f"<code>{repeats}{escape(expression)}</code> = <b>{', '.join(map(_headline, rolled.results))}</b>"


def _totals_alone(rolled: Rolled) -> Iterator[str]:
    totals = (
        headline if len(headline := _headline(result)) <= _CUT_TOTAL else f"{result.total:.9g}"
        for result in rolled.results
    )
    yield f"<b>{', '.join(totals)}</b>"


def _headline(result: Result) -> str:
    return degree.replace("_", " ").title() if (degree := result.degree) else number(result.total)


def _tally(result: Result) -> str:
    successes, failures = result.successes, result.failures
    tally = f"{successes} {'success' if successes == 1 else 'successes'}"
    return f"{tally}, {failures} {'failure' if failures == 1 else 'failures'}" if failures else tally


def _dice(term: Term, styled: bool) -> str:
    if isinstance(term, Formula):
        # A formula's own text is digits, operators, names and brackets, none of which needs escaping.
        return "".join([part if isinstance(part, str) else _dice(part, styled) for part in term.parts])
    shown = ", ".join([_die(die, styled) for die in term.dice])
    return f"{{{shown}}}" if term.dice and term.dice[0].subtotal else f"[{shown}]"


def _die(die: Die, styled: bool) -> str:
    tag = "s" if die.dropped else {1: "b", -1: "u"}.get(die.score)
    if die.subtotal is None:
        text = number(die.value)
    else:
        text = _dice(die.subtotal, styled and not die.dropped)
        if die.value != die.face:
            text += f" → {number(die.value)}"
    text += "↑" * die.critical + "↓" * die.fumble
    return f"<{tag}>{text}</{tag}>" if tag and styled else text

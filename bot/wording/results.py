"""Results as Telegram HTML. Their words are English unless the chat has chosen a language."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from markupsafe import Markup, escape

from bot.dice.results import Die, Formula, Result, Term, kept_pools
from bot.dice.rolling import Rolled
from bot.dice.syntax import Value
from bot.i18n import DEFAULT_LANGUAGE, Translator, without_tags
from bot.wording.direction import left_to_right_line, notation_code, own_direction, signed_figure
from bot.wording.systems import faces_line, worded_notes, worded_verdict
from bot.wording.text import ELLIPSIS, cut, has_right_to_left, user_text

ENGLISH = Translator(DEFAULT_LANGUAGE)
LONGEST_LABEL = 100
_LONGEST_MESSAGE = 3_500
_MOST_ENTITIES = 100
_PHONE_LINE = 36
_SHOWN_DIGITS = 12
# With these, the 200 results that a message can have fit Telegram's 4,096 characters.
_CUT_EXPRESSION = 60
_CUT_LABEL = 15
_CUT_TOTAL = 16
_NOTHING = Markup()

Form = Callable[[Rolled, Translator], Iterator[str]]


def short_form(
    rolls: Sequence[Rolled], t: Translator = ENGLISH, above: Markup = _NOTHING, below: Markup = _NOTHING
) -> Markup:
    """A line for each result, under its label. Where that is too long, less of all but the totals.

    `above` is a short heading and `below` a few notes, which are left out if there is no room.
    """
    return _first_that_fits(rolls, t, above, below, [_lines, _plain_lines, _totals_by_expression])


def full_form(
    rolls: Sequence[Rolled], t: Translator = ENGLISH, above: Markup = _NOTHING, below: Markup = _NOTHING
) -> Markup:
    """As `short_form`, with the dice under each line if they fit."""
    return _first_that_fits(
        rolls, t, above, below, [_lines_with_dice, _lines, _plain_lines, _totals_by_expression]
    )


def quoted(text: str | None, limit: int = LONGEST_LABEL) -> Markup:
    """A label or question, to stand above its answer. Nothing if there is none to see."""
    shown = user_text(text or "", limit)
    return Markup(f"<blockquote>{shown}</blockquote>\n" if shown.strip() else "")


def result_line(result: Result, t: Translator = ENGLISH) -> Markup:
    return Markup(f"{notation_code(result.expression)} = {own_direction(outcome(result, t))}")


def outcome(result: Result, t: Translator = ENGLISH) -> Markup:
    """What follows the equals sign."""
    headline = f"<b>{_headline(result, t)}</b>"
    if result.system:
        notes = worded_notes(result.system.outcome, t)
        return Markup(f"{headline} ({notes})" if notes and _fits_beside(notes, result, t) else headline)
    if result.natural is not None:
        return Markup(f"{headline} ({t('dice.result.natural', face=str(result.natural))})")
    if result.difficulty:
        return Markup(headline)
    if result.successes is not None:
        tally = _tally(result, t)
        return Markup(f"<b>{tally}</b>" if result.is_bare_count else f"{headline} ({tally})")
    if (die := result.lone_d20) and (marks := _marks(die)):
        return Markup(f"{headline} {marks} ({t('dice.result.natural', face=str(die.face))})")
    return Markup(headline)


def total_line(result: Result, t: Translator = ENGLISH) -> Markup:
    """The total, where the outcome is in words that hide it. Otherwise nothing.

    For a game's roll, the notes that have no room beside the verdict.
    """
    if result.system:
        notes = worded_notes(result.system.outcome, t)
        return _NOTHING if _fits_beside(notes, result, t) else notes
    total = signed_figure(number(result.total), t)
    if result.difficulty:
        margin = result.total - result.difficulty.value
        return t(
            "dice.result.margin", total=total, margin=signed_figure("+" * (margin > 0) + number(margin), t)
        )
    return t("dice.result.net", total=total) if result.failures and result.is_bare_count else _NOTHING


def dice_line(result: Result, t: Translator = ENGLISH) -> Markup:
    """The expression with its dice in place of their notation. Nothing if it has no dice."""
    if result.system:
        return faces_line(result.system, t)
    terms = [result.term, result.difficulty] if result.difficulty else [result.term]
    if not any(pool for term in terms for pool in kept_pools(term)):
        return Markup()
    return Markup(f" {result.versus} ".join(_dice(term, styled=True) for term in terms))


def number(value: Value) -> str:
    """Whole numbers in full; fractions without the noise in their last digits."""
    if isinstance(value, int) or abs(value) >= 10 ** (_SHOWN_DIGITS - 2):
        return str(value)
    return f"{value:.{_SHOWN_DIGITS}g}"


def _first_that_fits(
    rolls: Sequence[Rolled], t: Translator, above: Markup, below: Markup, forms: Sequence[Form]
) -> Markup:
    rolls = [rolled for rolled in rolls if rolled.results]
    words = "".join([above, below, *(f"{each.label or ''}{each.results[0].expression}" for each in rolls)])
    fenced = t.right_to_left or has_right_to_left(words)
    heading = [above] if above else []
    for form in forms:
        lines = _labelled(rolls, form, t, LONGEST_LABEL, fenced)
        if message := _if_it_fits(chain(heading, lines, [below] if below else [])):
            return message
    # English has the shortest words, and this form has no room for longer ones.
    return Markup("\n".join([*heading, *_labelled(rolls, _totals_alone, ENGLISH, _CUT_LABEL, fenced)]))


def _labelled(
    rolls: Sequence[Rolled], form: Form, t: Translator, longest_label: int, fenced: bool
) -> Iterator[str]:
    for rolled in rolls:
        if label := quoted(rolled.label, longest_label):
            yield label.removesuffix("\n")
        yield from map(left_to_right_line, form(rolled, t)) if fenced else form(rolled, t)


def _if_it_fits(lines: Iterable[str]) -> Markup | None:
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


def _lines_with_dice(rolled: Rolled, t: Translator) -> Iterator[str]:
    for result in rolled.results:
        yield from _lines_of(result, t)
        if dice := dice_line(result, t):
            yield dice


def _lines(rolled: Rolled, t: Translator, styled: bool = True) -> Iterator[str]:
    for result in rolled.results:
        yield from _lines_of(result, t)
        # A table reads more from a game's dice than the verdict tells.
        if result.system:
            yield faces_line(result.system, t, styled=styled)


def _plain_lines(rolled: Rolled, t: Translator) -> Iterator[str]:
    """For a game's pool with more marked faces than a message may have entities."""
    return _lines(rolled, t, styled=False)


def _lines_of(result: Result, t: Translator) -> Iterator[str]:
    yield result_line(result, t)
    if total := total_line(result, t):
        yield own_direction(total)


def _totals_by_expression(rolled: Rolled, t: Translator) -> Iterator[str]:
    first, *others = dict.fromkeys(result.expression for result in rolled.results)
    # Computed counts make the repeats' echoes differ, and then none stands for all.
    expression = ELLIPSIS if others else cut(first, _CUT_EXPRESSION)
    repeats = f"{len(rolled.results)}x" if len(rolled.results) > 1 else ""
    headlines = ", ".join(own_direction(_headline(result, t)) for result in rolled.results)
    yield f"{notation_code(repeats + expression)} = <b>{headlines}</b>"


def _totals_alone(rolled: Rolled, t: Translator) -> Iterator[str]:
    totals = (
        headline if len(headline := _headline(result, t)) <= _CUT_TOTAL else f"{result.total:.9g}"
        for result in rolled.results
    )
    yield f"<b>{', '.join(totals)}</b>"


def _fits_beside(notes: Markup, result: Result, t: Translator) -> bool:
    line = Markup(f"{result.expression} = {_headline(result, t)} ({notes})")
    # A bare total is short, and would mean nothing on a line of its own.
    return len(without_tags(line)) <= _PHONE_LINE or not any(map(str.isalpha, notes))


def _headline(result: Result, t: Translator) -> Markup:
    if result.system and (verdict := result.system.outcome.verdict):
        return worded_verdict(verdict, t)
    word = result.degree or result.verdict
    return t(f"dice.result.{word}") if word else escape(signed_figure(number(result.total), t))


def _tally(result: Result, t: Translator) -> Markup:
    # Given as text, the figures keep the digits that the notation and the dice have.
    successes = t("dice.result.successes", n=result.successes, count=str(result.successes))
    if not result.failures:
        return successes
    failures = t("dice.result.failures", n=result.failures, count=str(result.failures))
    return t("dice.result.tally", successes=successes, failures=failures)


def _marks(die: Die) -> str:
    return "↑" * die.critical + "↓" * die.fumble


def _dice(term: Term, styled: bool) -> str:
    if isinstance(term, Formula):
        # A formula's own text is digits, operators, names and brackets, none of which needs escaping.
        return "".join([part if isinstance(part, str) else _dice(part, styled) for part in term.parts])
    shown = ", ".join([_die(die, styled) for die in term.dice])
    return f"{{{shown}}}" if term.dice and term.dice[0].subtotal else f"[{shown}]"


def _die(die: Die, styled: bool) -> str:
    tag = "s" if die.dropped else {1: "b", 2: "b", -1: "u"}.get(die.score)
    if die.subtotal is None:
        text = number(die.value)
    else:
        text = _dice(die.subtotal, styled and not die.dropped)
        if die.value != die.face:
            text += f" → {number(die.value)}"
    text += _marks(die) + "×2" * (die.score == 2)
    return f"<{tag}>{text}</{tag}>" if tag and styled else text

"""A `NotationError` in the user's language: what is wrong, where, and what to try instead."""

import math
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from bot.dice.errors import Code, NotationError, Span
from bot.i18n import Translator
from bot.wording.direction import (
    in_typed_order,
    left_to_right,
    left_to_right_line,
    notation_code,
    typed_piece,
)
from bot.wording.systems import allowed_numbers, how_to_write
from bot.wording.text import ELLIPSIS, cleaned, has_right_to_left

_CONTEXT = 60
"""Characters echoed on each side of the fault, and the most of the fault itself."""
_CLOSE_CONTEXT = 12
_LONGEST_SUGGESTION = 1_000
_LARGEST_IN_FULL = 10**6
_ZERO_WIDTH = ("Cf", "Mn", "Me")

_SENTENCES = {
    Code.UNEXPECTED: "notation.error.unexpected",
    Code.UNQUOTED_LABEL: "notation.error.unquoted_label",
    Code.UNFINISHED: "notation.error.unfinished",
    Code.UNCLOSED: "notation.error.unclosed",
    Code.ROLL_IN_LABEL: "notation.error.roll_in_label",
    Code.MIXED_DIE_LETTERS: "notation.error.mixed_die_letters",
    Code.NO_DICE: "notation.error.no_dice",
    Code.MIXED_GROUP: "notation.error.mixed_group",
    Code.SUBTOTAL_REROLL: "notation.error.subtotal_reroll",
    Code.COUNT_WITHOUT_DICE: "notation.error.count_without_dice",
    Code.COUNT_IN_ARITHMETIC: "notation.error.count_in_arithmetic",
    Code.SECOND_VERSUS: "notation.error.second_versus",
    Code.ARGUMENTS: "notation.error.arguments",
    Code.NO_D20: "notation.error.no_d20",
    Code.REPEAT_WITHOUT_DICE: "notation.error.repeat_without_dice",
    Code.NOT_WHOLE: "notation.error.not_whole",
    Code.NEGATIVE_COUNT: "notation.error.negative_count",
    Code.NO_SIDES: "notation.error.no_sides",
    Code.DIVISION_BY_ZERO: "notation.error.division_by_zero",
    Code.NOT_REAL: "notation.error.not_real",
    Code.ENDLESS: "notation.error.endless",
    Code.TOO_FEW_FACES: "notation.error.too_few_faces",
    Code.NOTHING_TO_DOUBLE: "notation.error.nothing_to_double",
    Code.ONE_ROLL_ONLY: "notation.error.one_roll_only",
    Code.TOO_LONG: "notation.error.too_long",
    Code.TOO_DEEP: "notation.error.too_deep",
    Code.TOO_LARGE: "notation.error.too_large",
    Code.TOO_MANY_SIDES: "notation.error.too_many_sides",
    Code.TOO_MANY_DICE: "notation.error.too_many_dice",
    Code.TOO_MANY_REROLLS: "notation.error.too_many_rerolls",
    Code.TOO_MANY_DICE_IN_ALL: "notation.error.too_many_dice_in_all",
    Code.TOO_MUCH_WORK: "notation.error.too_much_work",
    Code.TOO_MANY_ROLLS: "notation.error.too_many_rolls",
    Code.REPEAT_RANGE: "notation.error.repeat_range",
    Code.TOO_FEW_OPTIONS: "notation.error.too_few_options",
    Code.TOO_MANY_OPTIONS: "notation.error.too_many_options",
    Code.NO_BUTTONS: "notation.error.no_buttons",
    Code.TOO_MANY_BUTTONS: "notation.error.too_many_buttons",
    Code.NO_COMBATANTS: "notation.error.no_combatants",
    Code.TOO_MANY_COMBATANTS: "notation.error.too_many_combatants",
    Code.NO_NAME: "notation.error.no_name",
    Code.SYSTEM_NUMBER: "systems.error.usage",
    Code.UNCLEAR_OPTIONS: "fight.error.unclear_options",
    Code.BARE_NUMBER: "fight.error.bare_number",
    Code.NO_AMOUNT: "fight.error.no_amount",
}


class Explanation(NamedTuple):
    """The parts of an error message, for front ends that lay them out themselves."""

    sentence: Markup
    hint: Markup
    """Introduces the suggestions. With none, it says how a game's roll is written, or is empty."""
    suggestions: tuple[str, ...]
    """Plain text, each a replacement for all that was typed."""
    span: Span


def explain(error: NotationError, translate: Translator) -> Explanation:
    suggestions = tuple(
        cleaned(suggestion) for suggestion in error.cures if len(suggestion) <= _LONGEST_SUGGESTION
    )
    hint = (
        translate("notation.hint.either" if suggestions[1:] else "notation.hint.one")
        if suggestions
        else Markup()
    )
    if error.system and not suggestions:
        hint = how_to_write(error.system, translate)
    if error.allowed:
        sentence = allowed_numbers(error.allowed, translate)
    elif error.system and error.code is Code.UNEXPECTED:
        sentence = translate("systems.error.usage")
    else:
        sentence = translate(_SENTENCES[error.code], limit=_limit(error.limit))
    return Explanation(sentence, hint, suggestions, error.span)


def error_message(error: NotationError, text: str, translate: Translator, command: str = "") -> Markup:
    """For Telegram. `text` is what was refused; `command`, such as `/roll`, goes before each suggestion.

    The suggestions are its last code spans, which is how their buttons find them.
    """
    explanation = explain(error, translate)
    lines = [explanation.sentence, *_shown_in_place(text, error.span, translate), explanation.hint]
    for suggestion in explanation.suggestions:
        code = notation_code(f"{command} {suggestion}".strip())
        lines.append(left_to_right_line(code) if translate.right_to_left or has_right_to_left(text) else code)
    return Markup("\n").join(filter(None, lines))


def echo(text: str, span: Span) -> str:
    """The text around the span, as plain text, with carets under it where they would line up."""
    before, fault, after = _around(text, span, _CONTEXT)
    if not _carets_fit(before, fault, after):
        return before + fault + after
    rest_of_line, line_break, later_lines = after.partition("\n")
    carets = " " * _width(before.rpartition("\n")[2]) + "^" * max(_width(fault), 1)
    return f"{before}{fault}{rest_of_line}\n{carets}{line_break}{later_lines}"


def _shown_in_place(text: str, span: Span, t: Translator) -> Iterator[Markup]:
    """The echo and, where that can have no carets, the fault underlined among its neighbours."""
    shown = echo(text, span)
    if not shown.strip():
        return
    if t.right_to_left or has_right_to_left(shown):
        lines = (left_to_right_line(escape(in_typed_order(line))) for line in shown.split("\n"))
        yield Markup("<pre>{}</pre>").format(Markup("\n").join(lines))
    else:
        yield Markup("<pre>{}</pre>").format(shown)
    before, fault, after = _around(text, span, _CONTEXT)
    if fault.strip() and fault != shown.strip() and not _carets_fit(before, fault, after):
        before, fault, after = _around(text, span, _CLOSE_CONTEXT)
        parts = (before.rpartition("\n")[2], fault, after.partition("\n")[0])
        place = Markup("{}<u><b>{}</b></u>{}").format(*map(typed_piece, parts))
        yield t("notation.hint.place", place=left_to_right(place))


def _around(text: str, span: Span, context: int) -> tuple[str, str, str]:
    """What precedes the fault, the first line of it, and what follows."""
    start, end = max(span.start - context, 0), min(span.end, span.start + _CONTEXT)
    before = ELLIPSIS * (start > 0) + _tidy(text[start : span.start])
    fault, line_break, rest_of_fault = _tidy(text[span.start : end]).partition("\n")
    after = line_break + rest_of_fault + _tidy(text[end : end + context])
    return before, fault, after + ELLIPSIS * (end + context < len(text))


def _carets_fit(before: str, fault: str, after: str) -> bool:
    up_to_its_end = before.rpartition("\n")[2] + fault
    line = up_to_its_end + after.partition("\n")[0]
    return bool(fault) and not has_right_to_left(line) and not any(map(_is_wide, up_to_its_end))


def _tidy(text: str) -> str:
    return cleaned(text).replace("\t", " ")


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F") or unicodedata.category(character) == "So"


def _width(text: str) -> int:
    return sum(unicodedata.category(character) not in _ZERO_WIDTH for character in text)


def _limit(limit: int | None) -> int | str:
    if limit is None:
        return ""
    return limit if limit <= _LARGEST_IN_FULL else f"10^{round(math.log10(limit))}"

"""Keeps notation in the order in which it was typed, in and beside right-to-left text.

Left to the bidi algorithm, `۲د۶+۳` shows as "23+6", and `[3, 1] + 4` under a Persian name as `4 + [1 ,3]`.
"""

import re

from markupsafe import Markup, escape

from bot.i18n import Translator
from bot.wording.text import has_right_to_left, isolated, user_text

_MARK, _ISOLATE, _END_ISOLATE = "\u200e", "\u2066", "\u2069"
_ADDED_MARKS = re.compile("[\u200e\u2066-\u2069]")
_LETTER = r"(?:(?![\d٪٫٬،؛])[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc])"
_WORD = rf"{_LETTER}(?>(?:\u200c?{_LETTER})*)"
_PIECE = re.compile(
    rf"""
    (?P<opener>["“„«‹`\[]|(?<![^ ])\#\ ?) (?P<label>[^"“”«»‹›`\];؛\n]++)
    | {_WORD} (?:،?\ +{_WORD}(?![\d%٪]))*   # words, but not the die letter after them
    | [\u0660-\u0669٫٬]+ | ؛               # Arabic digits and this semicolon pull their neighbours too
    """,
    re.VERBOSE,
)


def in_typed_order(text: str) -> str:
    """Plain text whose pieces follow one another from left to right. Words and labels keep their own order.

    It adds only invisible marks, which the parser skips, and none before the first character.
    """
    return _PIECE.sub(_held, text) if has_right_to_left(text) else text


def plain_notation(text: str) -> str:
    """For a button or an inline result, where there is no HTML."""
    return f"{_MARK}{_ISOLATE}{in_typed_order(text)}{_END_ISOLATE}" if has_right_to_left(text) else text


def without_marks(text: str) -> str:
    """For text that is read back from a message."""
    return _ADDED_MARKS.sub("", text)


def notation_code(text: str, *, fence: bool = False) -> Markup:
    """Notation or a command as a code span. `fence` it where the text around it may run right to left."""
    span = Markup(f"<code>{escape(in_typed_order(text))}</code>")
    # The fence stays outside, since Telegram takes a copied command only if it begins with the slash.
    return left_to_right(span) if fence or has_right_to_left(text) else span


def typed_piece(text: str) -> Markup:
    """Part of what a user typed, outside a code span. The marks also keep it from joining the next part."""
    marked = _MARK + in_typed_order(text) + _MARK
    return user_text(marked, len(marked))


def left_to_right(html: str) -> Markup:
    """A part of a line that runs left to right, whatever the rest does."""
    return Markup(f"{_ISOLATE}{html}{_END_ISOLATE}")


def left_to_right_line(line: str) -> Markup:
    """One line of HTML that runs left to right, whatever the lines around it do."""
    return _MARK + left_to_right(line)


def right_to_left_line(line: str) -> Markup:
    """The same for a line of Persian."""
    return Markup(f"\u200f\u2067{line}{_END_ISOLATE}")


def own_direction(words: Markup) -> Markup:
    """Translated words that stand inside a left-to-right line."""
    return Markup(isolated(words)) if has_right_to_left(words) else words


def signed_figure(figure: str, t: Translator) -> str:
    """Among right-to-left words, -3 would show as 3-."""
    return f"{_ISOLATE}{figure}{_END_ISOLATE}" if t.right_to_left and figure[0] in "+-" else figure


def _held(piece: re.Match[str]) -> str:
    if piece["label"] is None:
        return piece[0] + _MARK
    return piece["opener"] + isolated(piece["label"]) if has_right_to_left(piece[0]) else piece[0]

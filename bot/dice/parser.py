"""Runs the Lark parser over folded text and translates its complaints."""

import re
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from bot.bundled import bundled
from bot.dice.builder import Builder
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import QUOTES, Folded, fold
from bot.dice.limits import MAX_NOTATION, MAX_TEXT
from bot.dice.syntax import Roll

_SYNTAX_CODES = frozenset({Code.UNEXPECTED, Code.SECOND_VERSUS, Code.UNFINISHED, Code.UNCLOSED})
LABEL_START = re.compile(rf"[{QUOTES}]|(?<![^ ])#")
_END = Token("$END", "")
_WORD = re.compile(r"[^\W\d_]+|\d+|.", re.DOTALL)
_GAP_IN_WORD = re.compile(r"(?<=[a-z!]) +(?=[a-z])|(?<=\*) +(?=\*)|(?<==) +(?=[<>])")


@cache
def load_grammar() -> Lark:
    """Building the parse table takes a fifth of a second, so Lark keeps it between runs where it can."""
    grammar = (bundled("grammar") / "dice.lark").read_text(encoding="utf-8")
    # It is a pickle, so it lies beside this module's bytecode, which is trusted already.
    table = Path(cache_from_source(__file__)).with_suffix(".lalr")
    with suppress(OSError):
        table.parent.mkdir(parents=True, exist_ok=True)
    return Lark(grammar, parser="lalr", transformer=Builder(), cache=str(table))


def parse_text(typed: str) -> tuple[Roll, ...]:
    if len(typed) > MAX_TEXT:
        raise NotationError(Code.TOO_LONG, Span(MAX_NOTATION, len(typed)), MAX_NOTATION)
    folded = fold(typed)
    try:
        return parse_folded(folded, typed)
    except NotationError as error:
        # A space can part two words, as in "s dl1", so gaps are closed only in text that needs it: "k h 3".
        if error.code is Code.UNEXPECTED and _GAP_IN_WORD.search(folded.text):
            with suppress(NotationError):
                return parse_folded(folded.without(_GAP_IN_WORD), typed)
        raise


def parse_folded(folded: Folded, typed: str) -> tuple[Roll, ...]:
    """As `parse_text`, but a space always ends a word."""
    text, places = folded
    if "\n" not in text and ";" not in text:
        return _parse(folded, typed)
    # Separators are sometimes mere text, so there may be two readings; the first that parses holds.
    label = LABEL_START.search(text)
    split = label.start() if label else len(text)
    head, tail = text[:split].replace("\n", " "), text[split:]
    try:
        return _parse(Folded(head + tail, places), typed)
    except NotationError as error:
        first = error
    if first.span.start < places[split]:
        # Not one expression, so the line breaks separate rolls.
        second_reading = text
    elif tail.startswith(tuple(QUOTES)) and tail.rstrip().endswith(tail[0]):
        # No roll follows the label's closer, so the label runs on to the last one.
        second_reading = head + tail.replace(";", " ").replace("\n", " ")
    else:
        raise first
    if first.code not in _SYNTAX_CODES or second_reading == head + tail:
        raise first
    try:
        return _parse(Folded(second_reading, places), typed)
    except NotationError as second:
        got_further = second.code not in _SYNTAX_CODES or second.span.start >= first.span.start
        raise (second if got_further else first) from None


def _parse(folded: Folded, typed: str) -> tuple[Roll, ...]:
    parser = load_grammar().parse_interactive(folded.text)
    state = parser.parser_state
    tokens: list[Token] = []
    allowance, moved = MAX_NOTATION, folded.moved
    try:
        # Each token is handed over before the parser sees it, so the tree gets the typed places.
        for token in parser.lexer_thread.lex(state):  # type: ignore[no-untyped-call]
            assert token.start_pos is not None and token.end_pos is not None
            start, end = token.start_pos, token.end_pos
            if token.type == "LABEL":
                token.value = _label(folded, typed, start, end)
                allowance = max(allowance, start) + end - start
            elif end > allowance:
                raise NotationError(Code.TOO_LONG, Span(folded.places[allowance], len(typed)), MAX_NOTATION)
            if moved:
                token.start_pos, token.end_pos = folded.typed_span(start, end)
            tokens.append(token)
            state.feed_token(token)
        rolls: tuple[Roll, ...] = state.feed_token(_END, is_end=True)
    except UnexpectedInput as error:
        raise _translated(error, tokens, folded) from None
    return rolls


def _label(folded: Folded, typed: str, start: int, end: int) -> str:
    """The label's own characters: folding is for notation only."""
    opener = folded.text[start]
    closed = opener in QUOTES and end - start > 1 and folded.text[end - 1] == opener
    return typed[folded.places[start] + 1 : folded.places[end - closed]].strip()


def _translated(error: UnexpectedInput, tokens: list[Token], folded: Folded) -> NotationError:
    token = error.token if isinstance(error, UnexpectedToken) else None
    if token is not None and token.type == "$END":
        return _unfinished(tokens)
    if tokens and token is tokens[-1]:
        place = folded.places.index(tokens.pop().start_pos)
    else:
        place = error.pos_in_stream or 0
    # The lexer may have taken the s of "stealth" for a modifier; the whole word is at fault.
    word = next(word for word in _WORD.finditer(folded.text) if word.end() > place)
    again = word[0] in ("vs", "dc") and any(earlier.type == "VS" for earlier in tokens)
    return NotationError(Code.SECOND_VERSUS if again else Code.UNEXPECTED, folded.typed_span(*word.span()))


def _unfinished(tokens: list[Token]) -> NotationError:
    brackets = []
    for token in tokens:
        if token.type in ("LPAR", "LBRACE"):
            brackets.append(token)
        elif token.type in ("RPAR", "RBRACE"):
            brackets.pop()
    code, culprit = (Code.UNCLOSED, brackets[-1]) if brackets else (Code.UNFINISHED, tokens[-1])
    assert culprit.start_pos is not None and culprit.end_pos is not None
    return NotationError(code, Span(culprit.start_pos, culprit.end_pos))

"""Runs the Lark parser over folded text and translates its complaints."""

import re
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from itertools import groupby, takewhile
from pathlib import Path

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from bot.bundled import bundled
from bot.dice.builder import Builder
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import Folded, fold
from bot.dice.keywords import in_english
from bot.dice.labels import label_text, swallowed, term_label_text
from bot.dice.limits import MAX_NOTATION, MAX_TEXT
from bot.dice.separators import readings
from bot.dice.syntax import Roll
from bot.dice.system_grammar import system_rules
from bot.dice.systems.games import BY_WORD

_SYNTAX_CODES = frozenset(
    {Code.UNEXPECTED, Code.SECOND_VERSUS, Code.UNFINISHED, Code.UNCLOSED, Code.ROLL_IN_LABEL}
)
_END = Token("$END", "")
_WORD = re.compile(r"[^\W\d_]+|\d+|.", re.DOTALL)
_GAP_IN_WORD = re.compile(r"(?<=[a-z!]) +(?=[a-z])|(?<=\*) +(?=\*)|(?<==) +(?=[<>])")


@cache
def load_grammar() -> Lark:
    """Building the parse table takes a fifth of a second, so Lark keeps it between runs where it can."""
    grammar = (bundled("grammar") / "dice.lark").read_text(encoding="utf-8") + system_rules()
    # It is a pickle, so it lies beside this module's bytecode, which is trusted already.
    table = Path(cache_from_source(__file__)).with_suffix(".lalr")
    with suppress(OSError):
        table.parent.mkdir(parents=True, exist_ok=True)
    return Lark(grammar, parser="lalr", transformer=Builder(), cache=str(table))


def parse_text(typed: str, *, lenient: bool = False) -> tuple[Roll, ...]:
    """`lenient` joins lines wherever it can, lets a label run on over rolls, and lets die letters mix."""
    if len(typed) > MAX_TEXT:
        raise NotationError(Code.TOO_LONG, Span(MAX_NOTATION, len(typed)), MAX_NOTATION)
    folded = fold(typed)
    try:
        return parse_folded(folded, typed, lenient)
    except NotationError as error:
        # A space can part two words, as in "s dl1", so gaps are closed only in text that needs it: "k h 3".
        if error.code is Code.UNEXPECTED and _GAP_IN_WORD.search(folded.text):
            with suppress(NotationError):
                return parse_folded(folded.without(_GAP_IN_WORD), typed, lenient)
        raise


def parse_folded(folded: Folded, typed: str, lenient: bool = False) -> tuple[Roll, ...]:
    """As `parse_text`, but a space always ends a word."""
    try:
        return _first_reading(folded, typed, lenient)
    except NotationError as error:
        # Other languages' keywords are looked for only now, which keeps everyday rolls quick.
        if error.code not in _SYNTAX_CODES or (english := in_english(folded)).text == folded.text:
            raise
    return _first_reading(english, typed, lenient)


def _first_reading(folded: Folded, typed: str, lenient: bool) -> tuple[Roll, ...]:
    """The first that is notation holds. If none is, the one that got furthest gives the error."""
    text, places = folded
    if "\n" not in text and ";" not in text and "," not in text:
        return _parse(folded, typed, lenient)
    errors = []
    for reading in dict.fromkeys(readings(text, lenient)):
        try:
            return _parse(Folded(reading, places), typed, lenient)
        except NotationError as error:
            if error.code not in _SYNTAX_CODES:
                raise
            errors.append(error)
    raise max(errors, key=lambda error: error.span.start)


def _parse(folded: Folded, typed: str, lenient: bool) -> tuple[Roll, ...]:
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
                if not lenient and (part := swallowed(token.value, _is_roll)):
                    raise NotationError(Code.ROLL_IN_LABEL, folded.typed_span(*part.shifted(start)))
                token.value = label_text(folded, typed, start, end)
                allowance = max(allowance, start) + end - start
            elif end > allowance:
                raise NotationError(Code.TOO_LONG, Span(folded.places[allowance], len(typed)), MAX_NOTATION)
            elif token.type == "TERM_LABEL":
                token.value = term_label_text(folded, typed, start, end)
            if moved:
                token.start_pos, token.end_pos = folded.typed_span(start, end)
            tokens.append(token)
            state.feed_token(token)
        if not lenient and ("t" in folded.text or "w" in folded.text):
            _check_die_letters(tokens)
        rolls: tuple[Roll, ...] = state.feed_token(_END, is_end=True)
    except UnexpectedInput as error:
        raise _with_system(_translated(error, tokens, folded), tokens) from None
    return rolls


def _is_roll(text: str) -> bool:
    with suppress(NotationError):
        return parse_folded(fold(text), text)[0].names_die
    return False


def _check_die_letters(tokens: list[Token]) -> None:
    """Other rollers write modifiers with t and w, so they name a die only where no other letter does."""
    for _, roll in groupby(tokens, lambda token: token.type == "_BREAK"):
        dice = [token for token in roll if token.type in ("DIE", "PLAIN_DICE", "DIGIT_DICE")]
        doubtful = [token for token in dice if token.value in ("t", "w")]
        if doubtful and any(token.value != doubtful[0].value for token in dice):
            raise NotationError(Code.MIXED_DIE_LETTERS, _span(doubtful[-1]))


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
    again = word[0] in ("vs", "dc", "ac") and any(earlier.type == "VS" for earlier in tokens)
    code = Code.SECOND_VERSUS if again else Code.UNEXPECTED
    misplaced = BY_WORD[word[0]].id if word[0] in BY_WORD else None
    return NotationError(code, folded.typed_span(*word.span()), system=misplaced)


def _with_system(error: NotationError, tokens: list[Token]) -> NotationError:
    """Names the game whose roll it is in. The sw that was taken from "swim" begins none."""
    for token in takewhile(lambda token: token.type != "_BREAK", reversed(tokens)):
        in_word = error.code is Code.UNEXPECTED and error.span.start < _span(token).end
        if token.value in BY_WORD and "LABEL" not in token.type and not in_word:
            error.system = BY_WORD[token.value].id
    return error


def _unfinished(tokens: list[Token]) -> NotationError:
    brackets = []
    for token in tokens:
        if token.type in ("LPAR", "LBRACE"):
            brackets.append(token)
        elif token.type in ("RPAR", "RBRACE"):
            brackets.pop()
    code, culprit = (Code.UNCLOSED, brackets[-1]) if brackets else (Code.UNFINISHED, tokens[-1])
    return NotationError(code, _span(culprit))


def _span(token: Token) -> Span:
    assert token.start_pos is not None and token.end_pos is not None
    return Span(token.start_pos, token.end_pos)

"""Yes or no, and one of many."""

import re
from itertools import pairwise
from typing import NamedTuple

from bot.dice.chance import Draw, choose, system_draw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import QUOTES, fold
from bot.dice.limits import MAX_OPTIONS, MAX_TEXT
from bot.dice.lists import (
    AND,
    BARS,
    COMMAS,
    DOTS,
    LINES,
    QUOTATION,
    SPACES,
    blanked,
    first_separator,
    has_bullet,
    outline,
    split_headings,
    split_list,
)

_OR = r"or|ou|oder|или|либо|або|чи|ці|альбо|یا|يا"
_SPANISH_OR = r"o|u(?= h?o)"
# Quoted text that ends the list and follows a word. After a separator or a bullet it is an option.
_LABEL = re.compile(
    rf"(?<=[^\s|;,:/]) +(?P<opener>[{QUOTES}])"
    r"(?:(?>(?:(?!(?P=opener)).|(?<=\w)(?P=opener)(?=\w))*)(?P<closer>(?P=opener))"
    r"|(?>(?:(?!(?P=opener))[^\n|;]|(?<=\w)(?P=opener)(?=\w))*))\s*\Z",
    re.DOTALL,
)
_QUOTATION = re.compile(QUOTATION)
_WHOLE_LIST_IN_BRACKETS = re.compile(r"\s*(?P<opener>[(\[{])[^()\[\]{}]*(?P<closer>[)\]}])\s*")
# "Dinner: pizza, sushi" and "What to eat? pizza, sushi", where nothing further on has the same mark.
_OPENING_WORDS = re.compile(
    rf"\s*+(?P<words>(?:(?! (?:{_OR}) )[^\n|;,:?؟])+?)"
    r"(?: ?:(?=[ \W]*[^\W\d]| )(?!/|.*:\D)|(?P<question>[?؟])(?= (?!.*[?؟].*\w)))"
)
_QUESTION = re.compile(r"\s*+(?P<words>[^\n]+)(?P<question>[?؟]) *(?=\n[^?؟]*\Z)")
_MARKERS_IN_A_LINE = rf" (?=[{DOTS}]|\(?\d{{1,2}}[.)] ?[^\W\d]|\(?[a-hа-е]\) )| [-*] "
_COMMA_OUTSIDE_NUMBERS = r"(?<!\d),|,(?!\d)"


class Options(NamedTuple):
    items: tuple[str, ...]
    """Repeats stay, and so weigh more."""
    label: str | None
    split_on_spaces: bool
    """No mark separates the items, so the text may as well be a sentence."""
    inferred: bool = False
    """It could be read another way, so the answer should show how it was read."""

    @property
    def begins_quoted(self) -> bool:
        return _is_quoted(self.items[0])

    def pick(self, draw: Draw = system_draw) -> str:
        return choose(self.items, draw)


class _Split(NamedTuple):
    spans: list[Span]
    on_spaces: bool = False
    inferred: bool = False


def ask(draw: Draw = system_draw) -> bool:
    """Yes or no, from a d2 whose high face is yes."""
    return draw(2) == 2


def read_options(text: str, language: str = "en") -> Options:
    """The options of a pick, and their heading or label. `language` is the writer's."""
    if len(text) > MAX_TEXT:
        raise NotationError(Code.TOO_LONG, Span(MAX_TEXT, len(text)), MAX_TEXT)
    or_words = _or_words(text, language)
    label, listed = split_headings(text)
    if label is None:
        label, listed = _split_label(listed, or_words)
    split = _split(listed, or_words)
    if label is None and (headed := _split_unmarked_heading(listed)):
        below = _split(headed[1], or_words)
        if len(below.spans) >= 2:
            label, split = headed[0], below._replace(inferred=True)
    if len(split.spans) < 2:
        raise NotationError(Code.TOO_FEW_OPTIONS, Span(0, len(listed.rstrip())))
    if len(split.spans) > MAX_OPTIONS:
        raise NotationError(Code.TOO_MANY_OPTIONS, split.spans[MAX_OPTIONS], MAX_OPTIONS)
    if split.on_spaces and not split.inferred:
        _refuse_words_before_each_quotation(text, split.spans)
    items = tuple(span.of(text) for span in split.spans)
    if first_separator(listed) in (COMMAS, SPACES):
        items = _without_question_marks(items)
    return Options(items, label, split.on_spaces, split.inferred)


def _or_words(text: str, language: str) -> str:
    """The Spanish "o" is an article in Portuguese, and a letter among letters."""
    folded = fold(text).text.strip()
    spanish = language != "pt" and not folded.startswith("o ") and re.search(r"\w\w", folded)
    return f"{_OR}|{_SPANISH_OR}" if spanish else _OR


def _split(text: str, or_words: str) -> _Split:
    visible, separator = outline(text).text.strip(), first_separator(text)
    if separator == SPACES and (wrapped := _WHOLE_LIST_IN_BRACKETS.fullmatch(text)):
        return _split(blanked(text, Span(*wrapped.span("opener")), Span(*wrapped.span("closer"))), or_words)
    if separator == LINES:
        # "Dinner: pizza" above "sushi" has a heading, but "Alien: Romulus" above "Dune" has none.
        may_have_heading = bool(
            re.fullmatch(r"[^\n:]+: [^:]+", visible) and ":" in visible.partition("\n")[0]
        )
        return _Split(split_list(text, rf"\n(?: *(?:{_OR})(?=\s))?"), inferred=may_have_heading)
    if separator == BARS:
        return _Split(split_list(text, BARS))
    if separator == COMMAS:
        return _split_on_commas(text, visible, or_words)
    return _split_without_marks(text, visible, or_words)


def _split_on_commas(text: str, visible: str, or_words: str) -> _Split:
    """As in a sentence: "tea, coffee or juice" is three, and "1,5 l, 2 l" is two."""
    comma = _COMMA_OUTSIDE_NUMBERS if ", " in visible else COMMAS
    plain = split_list(text, COMMAS)
    spans = split_list(text, rf"(?:{comma})(?: *(?:{_OR}|and|und) )?|,? (?:{or_words}) (?=[^,]*\Z)")
    # "Ann, Bo and Cy" is three, but "pizza, fish and chips" is two.
    last_may_be_two = re.search(rf" (?:{AND}) [^,]*\Z", visible)
    return _Split(spans, inferred=len(spans) != len(plain) or bool(last_may_be_two))


def _split_without_marks(text: str, visible: str, or_words: str) -> _Split:
    if (
        has_bullet(text)
        and re.search(r"\w", visible)
        and len(spans := split_list(text, _MARKERS_IN_A_LINE)) >= 2
    ):
        return _Split(spans, on_spaces=True, inferred=True)
    stand_ins = (
        rf"^ *(?:either|entweder) (?=.* (?:or|oder) )|(?<![^ ])(?:{or_words}|vs\.?)(?![^ ])",
        rf" [-*/{DOTS}] (?=.*\w)",
        r"(?<=[^\W\d])/(?=[^\W\d])" if SPACES not in visible and ":" not in visible else None,
    )
    for separator in filter(None, stand_ins):
        if re.search(separator, visible) and len(spans := split_list(text, separator)) >= 2:
            return _Split(spans, on_spaces=True, inferred=True)
    words = split_list(text, rf"(?<=\S\S) (?:{AND}) (?=\S\S)| (?:and|und|&) | ")
    return _Split(words, on_spaces=not all(_is_quoted(word.of(text)) for word in words))


def _split_label(text: str, or_words: str) -> tuple[str | None, str]:
    """A quotation at the end is the label, unless it is to its option what others are to theirs."""
    folded = fold(text)
    match = _LABEL.search(folded.text)
    if match is None:
        return None, text
    start = folded.places[match.start("opener")]
    end = folded.places[match.start("closer")] if match["closer"] else len(text)
    listed = text[:start]
    before = _split(listed, or_words).spans
    whole = _split(text, or_words)
    quoting = [bool(_QUOTATION.search(fold(span.of(text)).text)) for span in before]
    stands_alone = bool(whole.spans) and whole.spans[-1].start == start
    if first_separator(listed) == SPACES and not whole.inferred:
        is_option = any(quoting)
    else:
        is_option = stands_alone or (any(quoting) and not quoting[-1])
    return (None, text) if is_option else (text[start + 1 : end].strip() or None, listed)


def _split_unmarked_heading(text: str) -> tuple[str, str] | None:
    """Opening words that end in a colon or a question mark, or a plain line above bullets."""
    visible = outline(text)
    first, *others = [line for line in text.splitlines() if line.strip()] or [""]
    if has_bullet(first):
        return None
    if others[1:] and all(map(has_bullet, others)):
        return first.strip(), blanked(text, Span(0, text.index(first) + len(first)))
    opening = (_QUESTION if others else _OPENING_WORDS).match(visible.text)
    if opening is None:
        return None
    words = visible.typed_span(
        opening.start("words"), opening.end("question" if opening["question"] else "words")
    )
    return words.of(text), blanked(text, Span(0, visible.places[opening.end()]))


def _refuse_words_before_each_quotation(text: str, words: list[Span]) -> None:
    """`read "Dune" watch "Alien"` may be two options or four."""
    quotations = [word for word in words if _is_quoted(word.of(text))]
    if len(quotations) >= 2 and quotations[0] != words[0] and quotations[-1] == words[-1]:
        ends = [0, *(quotation.end for quotation in quotations)]
        suggestion = " |".join(text[start:end] for start, end in pairwise(ends))
        raise NotationError(Code.UNCLEAR_OPTIONS, Span(words[0].start, words[-1].end), cures=(suggestion,))


def _without_question_marks(items: tuple[str, ...]) -> tuple[str, ...]:
    """Those around the whole of "tea or coffee?" belong to no option."""
    if not any(item.endswith(("?", "؟")) for item in items[:-1]) and (last := items[-1].rstrip("?؟ ")):
        return (items[0].removeprefix("¿") or items[0], *items[1:-1], last)
    return items


def _is_quoted(item: str) -> bool:
    return bool(_QUOTATION.fullmatch(fold(item).text))

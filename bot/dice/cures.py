"""Suggests what the user may have meant. A suggestion is offered only if it parses."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import QUOTES, fold, fold_character
from bot.dice.parser import LABEL_START, parse_text

# Each attempt costs a parse, so long notation gets none and the attempts are counted.
_LONGEST_MENDED = 120
_MOST_ATTEMPTS = 8

_BREAKS = (";", "\n")
# Letters and digits stuck to the notation, like the d1 of "4d6d1 strength", are a slip in it.
_SLIP = re.compile(r"(?<=\S)[^\W\d]{1,2}\d\S* *")
_LEADING_WORDS = re.compile(r"(\D+?):? (\d*[dD][\d%].*)")

_QWERTY = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_WRONG_LAYOUT = str.maketrans(
    "йцукенгшщзхъфывапролджэячсмитьбю" + "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپو" + "іўي",
    _QWERTY.replace(",.", "<>") + _QWERTY[:-1] + "sod",
)
_LOOKALIKES = str.maketrans("аекморсухніѕԁкдлфκοχ", "aekmopcyxhisdkdlfkox")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")

_Replacement = str | Callable[[re.Match[str]], str]
_DIALECTS: tuple[tuple[str, _Replacement], ...] = (
    (r"^[/!.]?(?:roll|r) +|\[\[|\]\]", ""),  # a command, or Roll20's inline roll
    (r"d00(?!\d)", "d%"),
    (r"(?<![\w%)}!])(\d*) ?k ?(\d+|%)", r"\1d\2"),  # Polish and Czech: 2k6
    (r"(d\d+(?:[!a-z]+\d*)??)d(\d+)", r"\1dl\2"),
    (r" (?:ac|tn|cd|sg|сл|кд|кс) ?(?=\d+$)", " vs "),  # a difficulty or armour class, in several languages
    (r"(?<=\d) *- *(\d*)([lh])\b", lambda match: f"d{match[2]}{match[1] or 1}"),  # 4d6-L
    (r"(?<=\d)[hb](\d*)\b", lambda match: f"kh{match[1] or 1}"),  # highest, best
    (r"(d\d+)[lw](\d*)\b", lambda match: f"{match[1]}kl{match[2] or 1}"),  # lowest, worst
    (r"(?<=\d)p([hl])", r"d\1"),
    (r"(d\d+!*) ?t ?(\d+)", r"\1>=\2"),  # a target number
    (r"mi(?=\d)", "min"),
    (r"ma(?=\d)", "max"),
    (r"(?<=\d) ?(?:i?e(?![^\W\d])|x(?= *(?:[-+<>=]|$)))", "!"),
    (r"(?<=\d)(r[or]?|f)(?= *(?:[-+*/k]|$))", r"\g<1>1"),
    (r"^(?:d20 *)?(adv|dis)\w* *([-+].+)", r"d20\2 \1"),
    (r"^(adv|dis)\w* +(.+)", r"\2 \1"),
    (r"^(?=\+ *\w)", "d20"),
    (r"==", "="),
    (r"\+ *\+", "+"),
    (r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda match: "^" + match[0].translate(_SUPERSCRIPTS)),
    (r"(?<=[\d)])#(?=\D)(?!d\d)", " # "),
    (r"[ ,?؟=.+*/-]+$", ""),
)
# These would spoil text that is fine, such as max(1,5), so each is tried by itself.
_GUESSES: tuple[tuple[str, _Replacement], ...] = (
    (r"([*/] *\d+),(\d+)(?![\dd])", r"\1.\2"),
    (r" *(?:,|&|\||\band\b) *(?![^({]*[)}])", "; "),
    (r"(?<=[\d%!]) +(?=\d*d[\d%f])", "; "),
    (r"(d\d+) +(?=\d+$)", r"\1+"),
    (r"(?<![\w.])(\d+) *\(|(\)) *\(", r"\1\2*("),
    (r"\[([^][]*)\](?<=[\d%]\])", r"(\1)"),
)
_VERSUS = (
    (r" *>= *(?=[^<>=f]*$)", " vs "),
    (r" *> *(\d+)$", lambda match: f" vs {int(match[1]) + 1}"),
)


def cured(error: NotationError, text: str) -> NotationError:
    """The error with whatever cures can be found for it."""
    part = _notation_around(error.span, text)
    notation, span = part.of(text), error.span.shifted(-part.start)
    if cure := _mended(error.code, notation, span):
        cures = (cure, *_alternatives(error.code, notation, cure))
        return NotationError(error.code, span, error.limit, cures).within(text, part)
    if error.code is Code.UNEXPECTED and (quoted := _with_quotes(error.span, text, part.start)):
        return quoted
    return error


def _mended(code: Code, notation: str, span: Span) -> str | None:
    if len(notation) > _LONGEST_MENDED:
        return None
    attempts = dict.fromkeys(_rewritings(code, notation, span))
    attempts.pop(fold(notation).text, None)
    return next(filter(_parses, islice(attempts, _MOST_ATTEMPTS)), None) or None


def _notation_around(span: Span, text: str) -> Span:
    """The notation of the one roll that the span is in."""
    start, end = span.start, span.end
    while start > 0 and fold_character(text[start - 1]) not in _BREAKS:
        start -= 1
    while end < len(text) and fold_character(text[end]) not in (*_BREAKS, *QUOTES):
        if text[end - 1 : end + 1] == " #":
            break
        end += 1
    before, after = text[start : span.start], text[span.end : end]
    return Span(span.start - len(before.lstrip()), span.end + len(after.rstrip()))


def _rewritings(code: Code, notation: str, span: Span) -> Iterator[str]:
    """Likeliest first."""
    folded = fold(notation).text
    before, culprit, after = notation[: span.start], span.of(notation), notation[span.end :]
    match code:
        case Code.NOT_WHOLE if culprit.startswith("("):
            yield f"{before}(floor{culprit}){after}"
        case Code.COUNT_IN_ARITHMETIC:
            if "d20" in fold(before).text:
                yield _rewritten(folded, _VERSUS)
            yield re.sub(r"^([^<>=]*)", r"{\1}", folded)
            yield f"{before}{{{culprit}}}{after}"
        case Code.COUNT_WITHOUT_DICE:
            yield _rewritten(folded, _VERSUS)
        case Code.NO_D20:
            yield re.sub(r"\d*d(?:\d+|%|f)|^\d+(?= *[ad])", "d20", folded, count=1)
        case Code.REPEAT_WITHOUT_DICE:
            yield re.sub(r"([xх#] *)(?=\d+$)", r"\1d", folded)
            yield re.sub(r"[xх]", "*", folded)
        case Code.UNCLOSED:
            yield notation + (")" if fold(culprit).text == "(" else "}")
        case Code.NO_SIDES:
            yield _rewritten(folded, _DIALECTS)
        case Code.NO_DICE | Code.UNEXPECTED | Code.UNFINISHED:
            yield _rewritten(folded, _DIALECTS)
            for alphabet in (_LOOKALIKES, _WRONG_LAYOUT):
                # A word that stands apart is a label, whatever it would spell on another keyboard.
                if not re.search(r" [^\W\d]+$", folded):
                    yield _rewritten(_in_latin(folded, alphabet), _DIALECTS)
            for guess in _GUESSES:
                yield _rewritten(folded, (guess, *_DIALECTS))
            if code is Code.NO_DICE:
                yield re.sub(r"^(.*?d\d+)( *[-+] *\d+)([a-z!].*)", r"\1\3\2", folded)


def _alternatives(code: Code, notation: str, cure: str) -> Iterator[str]:
    """`4d6d1` has a second reading: as many d1 as 4d6 shows."""
    folded = fold(notation).text
    nested = re.sub(r"(\d*d\d+)(d\d+)", r"(\1)\2", folded)
    if code is Code.UNEXPECTED and nested not in (folded, cure) and _parses(nested):
        yield nested


def _rewritten(text: str, rules: tuple[tuple[str, _Replacement], ...]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def _in_latin(text: str, alphabet: dict[int, int]) -> str:
    return re.sub(r"(?<![\w%)}!])(\d*)[кдد](?=[\d%])", r"\1d", text).translate(alphabet)


def _with_quotes(culprit: Span, text: str, start: int) -> NotationError | None:
    """Takes the words after the notation that begins at `start`, or else those before it, for a label."""
    end = culprit.end
    while end < len(text) and fold_character(text[end]) not in _BREAKS:
        end += 1
    line, split = text[start:end].rstrip(), culprit.start - start
    notation: str | None
    if slip := _SLIP.match(line, split):
        split = slip.end()
        notation = _mended(Code.UNEXPECTED, line[:split].rstrip(), culprit.shifted(-start))
        words = Span(split, len(line))
    elif split == 0 and (leading := _LEADING_WORDS.fullmatch(line)):
        notation, words = leading[2], Span(*leading.span(1))
    else:
        notation, words = line[:split].rstrip(" -–—"), Span(split, len(line))
    label = words.of(line).strip("[]()-–—:,# ")
    if notation is None or len(notation) > _LONGEST_MENDED or not _reads_as_words(label):
        return None
    # A label without notation can only be a whole message.
    if (
        not _parses(notation)
        or (not notation and text[:start].strip())
        or LABEL_START.search(fold(notation).text)
    ):
        return None
    cure = f'{notation} "{label}"'.lstrip()
    return NotationError(Code.UNQUOTED_LABEL, words, cures=(cure,)).within(text, Span(start, end))


def _reads_as_words(text: str) -> bool:
    folded = fold(text).text
    if not folded or folded[0] in "+*/" + QUOTES or '"' in folded or "]" in folded:
        return False
    return not folded.isascii() or any(map(str.isalpha, folded))


def _parses(text: str) -> bool:
    with suppress(NotationError):
        return bool(parse_text(text))
    return False

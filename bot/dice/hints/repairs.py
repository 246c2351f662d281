"""Ways to rewrite one roll's refused notation: for slips, other keyboards and other rollers."""

import re
from collections.abc import Callable, Iterator

from bot.dice.errors import Code, Span
from bot.dice.folding import fold
from bot.dice.hints.plain import COMPARISON, DIE, NEW_TERM, plain
from bot.dice.hints.spellings import Roller
from bot.dice.hints.translation import translated
from bot.dice.hints.words import LOOKALIKES, WRONG_LAYOUT, keywords_like, may_be_label

_Rules = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]
Readings = list[str]
"""Rewritings that are about as likely as one another. They need not parse."""

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_WORD_AFTER_TERM = re.compile(r"(?<=[\d%]) +([^\W\d]{3,})(?= *(?:[-+]|$))")
_CLOSERS = {"(": ")", "{": "}"}


def _keyword(word: re.Match[str]) -> str:
    meanings = keywords_like(word[0])
    return meanings[0] if len(meanings) == 1 else word[0]


_SLIPS: _Rules = (
    (r"(?<=d)[1l][0oо]{1,2}\b|(?<=d)2[oо]\b", lambda size: size[0].translate(str.maketrans("loо", "100"))),
    (rf"{NEW_TERM}[li](?=d\d)", "1"),
    (rf"{NEW_TERM}(\d*)dd(?=(?:\d|\d?[01]\d?|100)\b)", r"\1d"),
    (r"(?<=[d*/+-])\d{1,3}(?:[,٬ ]000)+(?![\dd])", lambda number: re.sub(r"\D", "", number[0])),
    (r"([*/] *\d+),(\d+)$", r"\1.\2"),
    (r"(?<![^ (])[^\W\d]{3,}", _keyword),
    (r" +\((adv|dis|crit|(?:vs|dc|ac) *\d+)\)|, *(?=(?:adv|dis|crit|vs|dc|ac)\b)", r" \1"),
    (r" (?:with|mit|co[nm]|[сз]|با) +(?=adv|dis)|(?<=vs) +vs", " "),
    (r"(?:>= *)?\b(vs|dc|ac) *[:=]? *(?=\d)", r"\1 "),
    (r" v\.? *(?=\d)", " vs "),
    (r" +(?:plus|más|mais|плюс|بعلاوه) +", "+"),
    (r" +(?:minus|menos|м[иі]нус|منهای) +", "-"),
    (r"^(?:1?d20 *)?(adv|dis) *([-+].+)", r"d20\2 \1"),
    (r"^(adv|dis|crit) +(.+)", r"\2 \1"),
    (r"^([^a-z]*d\d+) +(crit|adv|dis) *([-+].+)", r"\1\3 \2"),
    (rf"^\+ *(?=\d+{DIE})", ""),
    (r"^(?=\+ *\d)", "d20"),
    (r"= +([<>])|==", r"\1="),
    (r"(?<=[-+*/(,]) *\+(?!d)", ""),
    (r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "^" + power[0].translate(_SUPERSCRIPTS)),
    (r"(?<![\w.])(\d+) *\(|(\)) *\(", r"\1\2*("),
    (r"\[([^][]*[\d%])\](?=[*/d])|(?<=[*/])\[([^][]*[\d%])\]", r"(\1\2)"),
    (r"^(\d+) +(\d+) *(?=[kr!<>])", r"\1d\2"),
    (r"[ ,?؟=.…]+$", ""),
)
_VERSUS: _Rules = (
    (r" *>= *(?=[^<>=f]*$)", " vs "),
    (r"^([^<>=;]*?) *<(=?) *(\d+)$", lambda found: f"{int(found[3]) - (not found[2])} vs {found[1]}"),
    (r" *> *(\d+)(?= *(?:adv|dis)?$)", lambda found: f" vs {int(found[1]) + 1}"),
)


def repairs(code: Code, notation: str, span: Span) -> Iterator[Readings]:
    """Likeliest first."""
    before, culprit, after = notation[: span.start], span.of(notation), notation[span.end :]
    if code is Code.NOT_WHOLE and fold(culprit).text.startswith("("):
        yield [f"{before}(floor{culprit}){after}"]
    elif code is Code.UNCLOSED and not re.search(r"[-+].*[*/^x]", fold(after).text):
        # Otherwise it matters where the bracket closes.
        yield [notation + _CLOSERS[fold(culprit).text]]
    else:
        written = plain(notation)
        for readings in _rewritten_for(code, written.text):
            yield [written.with_labels(reading) for reading in readings]
        words = list(_WORD_AFTER_TERM.finditer(notation))
        if words and words[0].end() < len(notation) and all(may_be_label(word[1]) for word in words):
            yield [_WORD_AFTER_TERM.sub(r"[\1]", notation)]


def _rewritten_for(code: Code, text: str) -> Iterator[Readings]:
    match code:
        case Code.COUNT_IN_ARITHMETIC:
            check = _applied(_VERSUS, text)
            if re.search(r"(?<!\d)1?d20(?!\d)", text):
                yield [check]
            if re.fullmatch(rf"[^<>=]*{DIE}[^<>=]*\+[^<>=]*{DIE}[^<>=]*{COMPARISON}[^-+*/]*", text):
                yield [re.sub(r"^[^<>=]*", r"{\g<0>}", text), check]
            yield from _respelled(text)
        case Code.COUNT_WITHOUT_DICE:
            yield [_applied(_VERSUS, text)]
        case Code.NO_D20:
            yield _with_advantage(text)
        case Code.REPEAT_WITHOUT_DICE:
            yield [re.sub(r"([xх#] *)(?:(\d+) +)?(?=\d+$)", r"\1\2d", text), re.sub("[xх]", "*", text)]
        case Code.UNEXPECTED | Code.UNFINISHED | Code.NO_DICE | Code.NO_SIDES | Code.MIXED_DIE_LETTERS:
            yield from _respelled(text)
            # A word that stands apart is a label, whatever it would spell on another keyboard.
            if not text.isascii() and not re.fullmatch(r"[ -~]* [^\W\d]+", text):
                for alphabet in (LOOKALIKES, WRONG_LAYOUT):
                    yield from _respelled(text.translate(alphabet))
            yield [re.sub(r"\(([^()]*)\)(?=[a-z!])", r"{\1}", text)]
            if bonus_or_check := re.fullmatch(r"(1?d20) +(\d+)", text):
                yield [bonus_or_check.expand(r"\1+\2"), bonus_or_check.expand(r"\1 vs \2")]


def _respelled(text: str) -> Iterator[Readings]:
    tidy = _applied(_SLIPS, text)
    # 4d6d1 may also be as many d1 as 4d6 shows.
    yield [translated(tidy, Roller.ANY), re.sub(r"^(\d*d\d+)(d\d+)", r"(\1)\2", tidy)]
    yield [translated(tidy, roller) for roller in Roller if roller is not Roller.ANY]


def _with_advantage(text: str) -> Readings:
    """`adv` on anything but a single d20."""
    if text.startswith("-"):
        return [f"d20{text}"]
    found = re.fullmatch(r"(\d*)d(\d+)((?: *[-+] *\d+)*) *(adv|dis)[a-z]*(.*)", text)
    if found is None:
        return []
    count, sides, bonus, word, rest = int(found[1] or 1), *found.groups()[1:]
    keep = "kh" if word == "adv" else "kl"
    if (count, sides) == (2, "20"):
        return [f"d20{bonus} {word}{rest}"]
    if sides == "100":
        # Low is good on most percentile dice, and high on some.
        return []
    one_more = f"{count + 1}d{sides}{keep}{count}{bonus}{rest}"
    twice = f"{{{count}d{sides}, {count}d{sides}}}{keep}1{bonus}{rest}"
    return [one_more] if count == 1 else [twice, one_more]


def _applied(rules: _Rules, text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text

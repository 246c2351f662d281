"""Ways to rewrite refused notation: other keyboards, other rollers' dialects and common slips."""

import re
from collections.abc import Callable, Iterator

from bot.dice.errors import Code, Span
from bot.dice.folding import fold

_Rules = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]

_QWERTY = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_WRONG_LAYOUT = str.maketrans(
    "йцукенгшщзхъфывапролджэячсмитьбю" + "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپو" + "іўي",
    _QWERTY.replace(",.", "<>") + _QWERTY[:-1] + "sod",
)
_LOOKALIKES = str.maketrans("аекморсухніѕԁкдлфκοχ", "aekmopcyxhisdkdlfkox")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")

_NEW_TERM = r"(?<![\w%)}!])"
_DIE = r"d(?:\d++|[%f])"
_POOL = rf"{_DIE}(?:[!a-z<>=]+\d*+)??"
# A t that stands apart, as in "10d10 t7", is a target number.
_OTHER_DIE_LETTER = re.compile(rf"{_NEW_TERM}(\d*)(?:[wкдدδ]|(?<! )t)(?=[\d%]|f\b)")
_ADVANTAGE = r"adv(?:antage)?|vorteil|ventaja|vantagem|преимуществ\w*|перева[гз]\w*|برتری|مزیت"
_DISADVANTAGE = r"dis(?:adv(?:antage)?)?|nachteil|desventaja|desvantagem|помех\w*|перешкод\w*"
_WITH = r"(?:(?:with|mit|co[nm]|[сз]|با) +)?"

_DIALECTS: _Rules = (
    (r"^[/!.]?(?:roll|r) +|\[\[|\]\]", ""),  # a command, or Roll20's inline roll
    (r"d00(?!\d)", "d%"),
    (r"(?<=[d*/+-])\d{1,3}(?:[,٬ ]000)+(?![\dd])", lambda match: re.sub(r"\D", "", match[0])),
    (rf"{_NEW_TERM}(\d*) ?k ?(\d+|%|f\b)", r"\1d\2"),  # Polish and Czech: 2k6
    (rf"{_NEW_TERM}(\d+d)(?= *(?:[-+]|$))", r"\g<1>6"),  # GURPS and Traveller: 3d+2
    (rf"({_POOL})d(\d+)", r"\1dl\2"),
    (rf"((?:[3-9]|\d\d){_DIE}) +d([12])\b", r"\1dl\2"),
    # A difficulty or armour class, in several languages.
    (r" *(?:>= *)?(?<![a-zа-я])(?:dc|ac|tn|cd|sg|сл|кд|кс) ?[:=]? ?(?=\d+$)", " vs "),
    (r"(?<=[\d%f!lh]) *- *(\d*)([lh])\b", lambda match: f"d{match[2]}{match[1] or 1}"),  # 4d6-L
    (r"(?<=[\d%!]) ?[hb](\d*)\b", lambda match: f"kh{match[1] or 1}"),  # highest, best
    (rf"({_DIE}!*) ?[lw](\d*)\b", lambda match: f"{match[1]}kl{match[2] or 1}"),  # lowest, worst
    (r"(?<=\d)p([hl])", r"d\1"),
    (r"(?<=\d) ?(?:i?e(?![^\W\d])|x(?= *(?:[-+<>=]|$)))", "!"),
    # A target number. Right after an explosion, the comparison would belong to that.
    (rf"(\d*{_DIE}![!p]?) ?t ?(\d+)", r"(\1)>=\2"),
    (rf"({_POOL}) ?t ?(\d+)", r"\1>=\2"),
    (r"mi(?= ?\d)", "min"),
    (r"ma(?= ?\d)", "max"),
    (r"(?<=\d)(r[or]?|f)(?= *(?:[-+*/k]|$))", r"\g<1>1"),
    (rf" +\(?{_WITH}(?:{_ADVANTAGE})\)?$", " adv"),
    (rf" +\(?{_WITH}(?:{_DISADVANTAGE})\)?$", " dis"),
    (r"^(?:1?d20 *)?(adv|dis)\w* *([-+].+)", r"d20\2 \1"),
    (r"^(adv|dis)\w* +(.+)", r"\2 \1"),
    (rf"^\+ *(?=\d*{_DIE})", ""),
    (r"^(?=\+ *\w)", "d20"),
    (r"= +([<>])|==", r"\1="),
    (r"(?<=[-+*/(,]) *\+", ""),
    (r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda match: "^" + match[0].translate(_SUPERSCRIPTS)),
    (r"(?<=[\d)])#(?=\D)(?!d\d) *", " # "),
    (r"[ ,?؟=.…+*/-]+$", ""),
)
# These would spoil text that is fine, such as max(1,5), so each is tried by itself.
_GUESSES: _Rules = (
    (r"([*/] *\d+),(\d+)(?![\dd])", r"\1.\2"),
    (r" *(?:,|&|\||\b(?:and|und|[yeиіو])\b) *(?![^({]*[)}])", "; "),
    (r"(?<=[\d%!]) +(?=\d*d[\d%f])", "; "),
    (r"(d\d+) +(?=\d+$)", r"\1+"),
    (r"^(\d+) +(\d+) *(?=[kdr!<>])", r"\1d\2"),
    (r"(?<![\w.])(\d+) *\(|(\)) *\(", r"\1\2*("),
    (r"\[([^][]*)\](?<=[\d%]\])", r"(\1)"),
    # Roll20's and Foundry's notes on each term. A lone one at the end becomes a label instead.
    (r".*\] *[-+].*", lambda match: re.sub(r" *\[[^][\d]*\]", "", match[0])),
)
_VERSUS: _Rules = (
    (r" *>= *(?=[^<>=f]*$)", " vs "),
    (r" *> *(\d+)$", lambda match: f" vs {int(match[1]) + 1}"),
)
_COUNT = r"[<>=]+ *\d+(?:f[<>=]*\d+)?"
_COUNT_LAST: _Rules = (
    (rf"^(\d*{_DIE})({_COUNT}) *(![!p]?)$", r"(\1\3)\2"),
    (rf"^(\d*{_DIE})({_COUNT}) *([!a-z][^-+*/ ]*)$", r"\1\3\2"),
)


def rewritings(code: Code, notation: str, span: Span) -> Iterator[str]:
    """Likeliest first. They need not parse."""
    folded = _plain(notation)
    before, culprit, after = notation[: span.start], span.of(notation), notation[span.end :]
    match code:
        case Code.NOT_WHOLE:
            argument = culprit if fold(culprit).text.startswith("(") else f"({culprit})"
            yield f"{before}(floor{argument}){after}"
        case Code.COUNT_IN_ARITHMETIC:
            if re.search(r"(?<!\d)1?d20(?!\d)", folded):
                yield _rewritten(folded, _VERSUS)
            yield _rewritten(folded, _COUNT_LAST)
            yield re.sub(r"^([^<>=]*)", r"{\1}", folded)
            yield f"{before}{{{culprit}}}{after}"
            yield re.sub(rf"\d*{_POOL}{_COUNT}", r"{\g<0>}", folded)
        case Code.COUNT_WITHOUT_DICE:
            yield _rewritten(folded, _VERSUS)
        case Code.NO_D20:
            yield re.sub(rf"\d*{_DIE}|^\d+(?= *[ad])|^(?=-)", "d20", folded, count=1)
        case Code.REPEAT_WITHOUT_DICE:
            yield re.sub(r"([xх#] *)(?:(\d+) +)?(?=\d+$)", r"\1\2d", folded)
            yield re.sub(r"[xх]", "*", folded)
        case Code.UNCLOSED:
            yield notation + (")" if fold(culprit).text == "(" else "}")
        case Code.NO_SIDES:
            yield _rewritten(folded, _DIALECTS)
        case Code.NO_DICE | Code.UNEXPECTED | Code.UNFINISHED:
            yield _rewritten(folded, _DIALECTS)
            # A word that stands apart is a label, whatever it would spell on another keyboard.
            if not re.search(r" [^\W\d]+$", folded):
                for alphabet in (_LOOKALIKES, _WRONG_LAYOUT):
                    yield _rewritten(folded.translate(alphabet), _DIALECTS)
            for pattern, replacement in _GUESSES:
                if re.search(pattern, folded):
                    yield _rewritten(folded, ((pattern, replacement), *_DIALECTS))
            if code is Code.NO_DICE:
                yield re.sub(r"^(.*?d\d+)( *[-+] *\d+)([a-z!].*)", r"\1\3\2", folded)
                yield re.sub(r"\(([^()]*)\)(?=[a-z!])", r"{\1}", folded)


def second_reading(code: Code, notation: str) -> str | None:
    """What else it could mean: `4d6d1` as many d1 as 4d6 shows, and `2d6+d4>=7` a check of the total."""
    folded = _plain(notation)
    if code is Code.UNEXPECTED:
        return re.sub(r"(\d*d\d+)(d\d+)", r"(\1)\2", folded)
    if code is Code.COUNT_IN_ARITHMETIC and "+" in folded.partition(">")[0]:
        return _rewritten(folded, _VERSUS)
    return None


def _plain(notation: str) -> str:
    return _OTHER_DIE_LETTER.sub(r"\1d", fold(notation).text)


def _rewritten(text: str, rules: _Rules) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text

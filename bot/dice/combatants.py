"""Reads who is in a fight: `Ann +3, Bo-1, Goblin +2 x4, Brom =14, Ogre 2d6 hp 59, Thorin @bob`."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot.dice.combatant_details import USERNAME, HitPoints, find_details
from bot.dice.entries import DICE, Entry, EntryKind, check_length, joined, parses, read_entries
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import fold
from bot.dice.keywords import KEYWORDS
from bot.dice.limits import MAX_COMBATANTS
from bot.dice.lists import ANY_MARK, blanked
from bot.dice.names import name_key

DIE = "d20"
_ADVANTAGE = "|".join(re.escape(word) for word, meaning in KEYWORDS.items() if meaning in ("adv", "dis"))
_ROLL_START = re.compile(
    rf"""
    [(\[]? \+\ *\d                                               # a bonus, even if stuck to the name
    | (?<![^ ]) [(\[]? -\ *\d++ (?![^\W\d])                      # a penalty, but not "Ogre - 2d6"
    | (?<=\w) -\ ?\d\d?+ (?![^ .]) (?!\ +(?:[-+=]|\d*[dкдد]\d))  # "Bo-1", but not "Goblin-1 +2"
    | (?<=\w) (?:-\d\d?(?=\+?[dкдد]\d) | \+[dкдد]\d)
    | =\ *-?\d++ (?![^\W\d])
    | (?<=\ ) \(? (?:{_ADVANTAGE}) \)? (?=$|\ [-+\d])
    | (?<=\ ) cpr\ ?[-+]                                         # Cyberpunk Red
    | (?!\(\d+\)(?![dкдد])) {DICE}                                  # but "Goblin (2)" is a name
    """,
    re.VERBOSE,
)
_FIXED = re.compile(r"= *(-?\d{1,6})\.?")
_BRACKETED = re.compile(rf"[(\[]([-+] *\d+|{_ADVANTAGE})[)\]]")
_ADVANTAGE_FIRST = re.compile(rf"({_ADVANTAGE}) +(.+)")
_NAME_OPENING = re.compile(rf"(?:(\d{{1,9}}) ?(?:[xXхХ] |[*×]) *(?=\S))?(?:{USERNAME} *)?")
# In a right-to-left line, it is 3+ that looks like +3.
_SIGN_LAST = re.compile(r"(.*?[^\d ]) *(\d+)([-+−–])")
_NUMBER_BEFORE_NAME = re.compile(r"\d+\W+\w")
_NUMBER_AFTER_NAME = re.compile(r"(?<=[^\d ]) +(\(?(\d{1,9})\)?)\.?$")
# Stuck to the name or apart from the number, a dash may be no minus: "Ann - 15".
_NUMBER_AFTER_DASH = re.compile(r"(?:\w- ?|- )(\d{1,9})\.?$")
_WORST_LIKELY_PENALTY = 5
_LOWEST_LIKELY_RESULT = 10


@dataclass
class Combatant:
    """As written, before any roll."""

    name: str
    notation: Span
    """What was typed of the roll, if anything."""
    roll: str | int
    """Whole notation, or a fixed result."""
    count: int = 1
    hit_points: HitPoints | None = None
    username: str | None = None
    doubtful: bool = False
    """Its name has a number that may have been meant as a bonus or a result."""

    @property
    def has_roll(self) -> bool:
        return self.notation.start < self.notation.end


class _Unmarked(NamedTuple):
    """A number that could be a bonus or a result."""

    span: Span
    sign: str
    passes_for_a_name: bool = False


def read_combatants(text: str, own_name: str = "") -> list[Combatant]:
    """A lone roll with no name is for `own_name`, if there is one."""
    check_length(text)
    details = list(find_details(text))
    plain = blanked(text, *(detail.span for detail in details))
    entries = list(
        islice(joined(plain, read_entries(plain, ANY_MARK, _KIND), _lacks_roll), MAX_COMBATANTS + 1)
    )
    if not entries:
        raise NotationError(Code.NO_COMBATANTS, Span(0, len(text)))
    if len(entries) == 1 and own_name and (not entries[0].name or entries[0].span.of(plain).isdecimal()):
        entries = [Entry(entries[0].span, own_name, entries[0].span)]
    entries = _with_dashed_numbers_in_names(plain, entries)
    _check_names(text, plain, entries)
    doubtful = _check_numbers(text, plain, entries)
    combatants = {entry: _combatant(entry, plain, entry in doubtful) for entry in entries}
    for detail in details:
        before = [entry for entry in entries if entry.span.start <= detail.span.start]
        combatant = combatants[before[-1] if before else entries[0]]
        combatant.count *= detail.times
        combatant.hit_points = detail.hit_points or combatant.hit_points
        combatant.username = detail.username or combatant.username
    _check_counts(combatants)
    return list(combatants.values())


def _as_roll(typed: str) -> str | int:
    """A signed number is added to a d20, and an advantage may be written first."""
    folded = fold(typed).text
    if fixed := _FIXED.fullmatch(folded):
        return int(fixed[1])
    if _BRACKETED.search(folded):
        folded = typed = _BRACKETED.sub(r"\1", folded)
    if first := _ADVANTAGE_FIRST.fullmatch(folded):
        folded = typed = f"{first[2]} {first[1]}"
    if not folded or re.fullmatch(_ADVANTAGE, folded):
        return f"{DIE} {typed}".strip()
    return DIE + typed if folded.startswith(("+", "-")) else typed


def _is_roll(typed: str) -> bool:
    roll = _as_roll(typed.strip())
    return isinstance(roll, int) or (bool(typed.strip()) and parses(roll))


_KIND = EntryKind(_ROLL_START, _ROLL_START, _is_roll)


def _lacks_roll(notation: str) -> bool:
    """As the first cell of `Ann,+3` does."""
    return not notation


def _combatant(entry: Entry, text: str, doubtful: bool) -> Combatant:
    name = " ".join(entry.name.split())
    opening = _NAME_OPENING.match(name)
    assert opening
    (count, username), rest = opening.groups(), name[opening.end() :]
    return Combatant(
        username if username and not name_key(rest) else rest,
        entry.notation,
        _as_roll(entry.notation.of(text)),
        int(count or 1),
        username=username and username.lower(),
        doubtful=doubtful,
    )


def _with_dashed_numbers_in_names(text: str, entries: list[Entry]) -> list[Entry]:
    """`Goblin-1, Goblin-2` are names, not penalties."""
    dashed = {
        entry: (name_key(entry.name), entry.notation.of(text))
        for entry in entries
        if re.fullmatch(r"\w-\d+", fold(text[entry.notation.start - 1 : entry.notation.end]).text)
    }
    numbers = Counter(name for name, _ in set(dashed.values()))
    return [
        Entry(entry.span, entry.span.of(text), Span(entry.span.end, entry.span.end))
        if entry in dashed and numbers[dashed[entry][0]] > 1
        else entry
        for entry in entries
    ]


def _check_names(text: str, plain: str, entries: list[Entry]) -> None:
    """Refuses a missing name, and a roll that would pass for one: `Ann 3+`, or the 3 of `Ann, 3`."""
    for before, entry in zip([None, *entries], entries, strict=False):
        if not entry.name:
            raise NotationError(Code.NO_NAME, entry.span)
        if backwards := _SIGN_LAST.fullmatch(plain, *entry.span):
            cure = f"{text[: backwards.end(1)]} {backwards[3]}{backwards[2]}{text[entry.span.end :]}"
            raise NotationError(Code.UNEXPECTED, Span(backwards.start(2), entry.span.end), cures=(cure,))
        if before and entry.span.of(text).isdecimal() and not before.name.isdecimal():
            cure = f"{text[: before.span.end]} +{text[entry.span.start :]}"
            raise NotationError(Code.NO_NAME, entry.span, cures=() if before.notation.of(text) else (cure,))


def _check_numbers(text: str, plain: str, entries: list[Entry]) -> set[Entry]:
    """Refuses numbers that could be a bonus or a result. Gives the entries where one passes for a name.

    `Goblin 1, Goblin 2` are names, `Ann 15, Bo 12` are not, and `Ann +3, Bo 2` is doubtful.
    """
    stems = Counter(name_key(entry.name).rstrip("0123456789 ") for entry in entries)
    numbers = {entry: number for entry in entries if (number := _unmarked_number(plain, entry, stems))}
    if any(not number.passes_for_a_name for number in numbers.values()) or len(numbers) == len(entries) > 1:
        signed = [(number.span, number.sign) for number in numbers.values()]
        cures = (_with_marks(text, signed), _with_marks(text, [(span, "=") for span, _ in signed]))
        raise NotationError(Code.BARE_NUMBER, signed[0][0], cures=cures)
    without_roll = (entry for entry in entries if not entry.notation.of(plain))
    return {*numbers, *(entry for entry in without_roll if _NUMBER_BEFORE_NAME.match(entry.name))}


def _unmarked_number(text: str, entry: Entry, stems: Counter[str]) -> _Unmarked | None:
    folded, notation = fold(entry.span.of(text)), fold(entry.notation.of(text)).text
    if notation.strip("()").isdecimal():
        return _Unmarked(entry.notation, "+")
    if re.fullmatch(r"- ?\d+\.?", notation) and (dashed := _NUMBER_AFTER_DASH.search(folded.text)):
        return _Unmarked(entry.notation, "-") if int(dashed[1]) > _WORST_LIKELY_PENALTY else None
    numbered = None if notation else _NUMBER_AFTER_NAME.search(folded.text)
    if numbered is None or stems[name_key(folded.text[: numbered.start()])] > 1:
        return None
    span = folded.typed_span(*numbered.span(1)).shifted(entry.span.start)
    return _Unmarked(span, "+", passes_for_a_name=int(numbered[2]) < _LOWEST_LIKELY_RESULT)


def _with_marks(text: str, numbers: list[tuple[Span, str]]) -> str:
    for span, mark in reversed(numbers):
        digits = re.sub(r"\D", "", span.of(text))
        text = f"{text[: span.start].rstrip()} {mark}{digits}{text[span.end :]}"
    return text


def _check_counts(combatants: dict[Entry, Combatant]) -> None:
    total = 0
    for entry, combatant in combatants.items():
        total += combatant.count
        if not combatant.count:
            raise NotationError(Code.REPEAT_RANGE, entry.span, MAX_COMBATANTS)
        if total > MAX_COMBATANTS:
            raise NotationError(Code.TOO_MANY_COMBATANTS, entry.span, MAX_COMBATANTS)

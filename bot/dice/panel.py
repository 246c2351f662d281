"""A panel's saved rolls, `Attack: d20+7; Damage: 2d6+4`, and the ways to change one for a single roll."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bot.dice.chance import system_draw
from bot.dice.entries import DICE, Entry, EntryKind, check_length, joined, parses, read_entries, split_title
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import fold
from bot.dice.keywords import KEYWORDS
from bot.dice.limits import MAX_BUTTONS
from bot.dice.lists import COMMAS, EMOJI, SPACES, first_separator, outline
from bot.dice.names import find_name, name_key
from bot.dice.reading import parse
from bot.dice.rolling import roll_message, roll_parsed
from bot.dice.source import DiceSource
from bot.dice.systems.games import BY_WORD

_ROLL_START = re.compile(rf"\+\ *\d | (?<![^ ]) -\ *\d++ (?![^\W\d]) | {DICE}", re.VERBOSE)
_KIND = EntryKind(_ROLL_START, re.compile(DICE, re.VERBOSE), lambda typed: parses(_as_roll(typed.strip())))
_BONUS = re.compile(r"[-+] *\d+(?: [^\W\d]+)?")
_NAME_PIECE = re.compile(rf"[\w\u200c]+[)\]…]?|{EMOJI}\ufe0f?")
_WORD_AFTER_DIGITS = re.compile(r"(?<!\S)\d*(v5|[^\W\d]+)")
# A game system's roll holds its own "vs" and "adv".
_KEYWORD = re.compile(rf" *(?<![^\W\d])(?:{'|'.join(map(re.escape, KEYWORDS))})(?![^\W\d])")
_MOST_WORDS_IN_A_NAME = 12
# Any roll will do to find out how an addition reads.
_STAND_IN = "d20 "


class Button(NamedTuple):
    name: str
    """Where none was given, the roll's label or else its notation."""
    notation: str
    """As typed, for `roll_message`. It may hold several rolls."""


def read_panel(text: str) -> tuple[Button, ...]:
    check_length(text)
    separator = first_separator(split_title(text).rest)
    listed = read_entries(text, COMMAS if separator == SPACES else separator, _KIND)
    entries = list(islice(joined(text, listed, _is_attack), MAX_BUTTONS + 1))
    if not entries:
        raise NotationError(Code.NO_BUTTONS, Span(0, len(text)))
    if len(entries) > MAX_BUTTONS:
        raise NotationError(Code.TOO_MANY_BUTTONS, entries[MAX_BUTTONS].span, MAX_BUTTONS)
    source = DiceSource(system_draw)
    return tuple(_button(text, entry, source) for entry in entries)


def merged(buttons: Sequence[Button], added: Sequence[Button]) -> list[Button]:
    """A button takes the place of one with its name, and otherwise goes last."""
    result = list(buttons)
    for button in added:
        keys = [name_key(each.name) for each in result]
        if (key := name_key(button.name)) in keys:
            result[keys.index(key)] = button
        else:
            result.append(button)
    if len(result) > MAX_BUTTONS:
        raise NotationError(Code.TOO_MANY_BUTTONS, Span(0, 0), MAX_BUTTONS)
    return result


def find_buttons(buttons: Sequence[Button], text: str) -> tuple[list[Button], str]:
    """Those that `Sword+2` may name, and what follows the name. Notation names a button only in full."""
    named = [button for button in buttons if button.name != button.notation]
    names = [button.name for button in named]
    ends = [word.end() for word in islice(_NAME_PIECE.finditer(text), _MOST_WORDS_IN_A_NAME)]
    readings = [(found, end) for end in reversed(ends) if (found := find_name(text[:end], names))]
    in_full = [
        (found, end)
        for found, end in readings
        if name_key(names[found[0]]) == name_key(text[:end]) and parses(_STAND_IN + text[end:])
    ]
    found, end = next(iter(in_full or ([] if parses(text) else readings)), ([], 0))
    return [named[index] for index in found], text[end:].strip()


def with_addition(notation: str, addition: str) -> str:
    """The first roll with `+2`, `adv` or `vs 15` put where it belongs. An error is about `addition`."""
    if not addition:
        return notation
    try:
        arithmetic_end = max(parse(_STAND_IN + addition)[0].tree.span.end - len(_STAND_IN), 0)
    except NotationError as error:
        span = Span(*(max(index - len(_STAND_IN), 0) for index in error.span))
        raise NotationError(error.code, span, error.limit) from None
    first = parse(notation)[0]
    start, middle, end = first.span.start, first.tree.span.end, first.span.end
    folded = fold(notation[:middle])
    if check := _KEYWORD.search(folded.text):
        middle = folded.places[check.start()]
    # "20" is a d20, but "20+2" is 22.
    dice = roll_message(notation)[0].results[0].expression if first.shorthand else notation[start:middle]
    words = addition[arithmetic_end:].strip()
    head = (
        notation[:start]
        + dice
        + addition[:arithmetic_end]
        + ("" if first.shorthand else notation[middle:end])
    )
    return f"{head} {words}".rstrip() + notation[end:]


def with_advantage(notation: str, word: str) -> str:
    """With `adv` or `dis` on each of its rolls that can take one. With no `word`, as it is."""
    for roll in reversed(parse(notation) if word and parses(notation) else ()):
        if parses(f"{roll.span.of(notation)} {word}"):
            notation = f"{notation[: roll.span.end]} {word}{notation[roll.span.end :]}"
    return notation


def _as_roll(typed: str) -> str:
    """A bonus alone, as a character sheet lists it, is added to a d20."""
    return f"d20{typed}" if _BONUS.fullmatch(fold(typed).text) else typed


def _is_attack(notation: str) -> bool:
    """In `Sword: d20+7 ac 15; d8+4` the roll with no name is the sword's, and no button of its own."""
    return parses(notation) and parse(notation)[0].attack


def _split_at_a_game_word(text: str, entry: Entry) -> tuple[str, Span] | None:
    """`Spot Hidden coc 60`, where no colon shows that the roll begins with a word."""
    typed = entry.span.of(text)
    if ":" in outline(typed).text:
        return None
    for word in islice(_WORD_AFTER_DIGITS.finditer(typed), _MOST_WORDS_IN_A_NAME):
        is_a_name = word[1].istitle() and _BONUS.fullmatch(typed[word.end() :].strip())
        if word[1].lower() in BY_WORD and not is_a_name and parses(typed[word.start() :]):
            return typed[: word.start()].rstrip(" =-–—"), Span(
                entry.span.start + word.start(), entry.span.end
            )
    return None


def _button(text: str, entry: Entry, source: DiceSource) -> Button:
    name, place = _split_at_a_game_word(text, entry) or (entry.name, entry.notation)
    typed = place.of(text)
    if not typed:
        raise NotationError(Code.NO_BUTTONS, entry.span)
    notation = _as_roll(typed) if name and parses(_as_roll(typed)) else typed
    try:
        # A trial roll finds what parsing cannot, such as 1d0, before the panel is pinned.
        source.begin_message()
        label = roll_parsed(parse(notation), notation, source)[0].label
    except NotationError as error:
        if ":" in outline(typed).text:
            # A separator is missing, and any suggestion would make a label of the next button.
            error = NotationError(Code.NO_BUTTONS, error.span)
        raise error.within(text, place) from None
    return Button(" ".join((name or label or "").split()) or notation, notation)

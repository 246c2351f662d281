"""Ways to part one roll's text into notation and the words of a label that has no quotes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.dice.errors import Span
from bot.dice.folding import fold
from bot.dice.hints.plain import plain
from bot.dice.hints.spellings import Roller
from bot.dice.hints.translation import translated
from bot.dice.hints.words import may_be_label, names_game
from bot.dice.keywords import in_english

# After a space, or stuck to the notation if it is too long for a modifier or is no letter.
_WORDS_START = re.compile(r"^|(?<= )(?=\S)|(?<=[\d%)])(?=[^\W\d]{5}|[:,#]|[^\x00-\x7f\w])")
_INTRODUCTION = re.compile(r"(?:[-–—]+ |//|[!:,#/]) *")
_ENCLOSED = re.compile(r"\(([^()]*)\)?")
_KEYWORD = re.compile(r"(?<= )(?:adv|dis|crit|vs|dc|ac)(?![a-z])")
_WORDS_FIRST = re.compile(
    r"(?:\((?P<enclosed>[^\d()]+)\) *|(?P<words>\D+?)(?P<colon>:)? +)(?P<rest>\+?\w{0,3}\d.*)"
)
_MOST_WORDS_FIRST = 3
_DICE_BY_SIZE = ("4", "6", "8", "10", "12", "20", "100")


class Parted(NamedTuple):
    notation: str
    """It need not parse."""
    label: str
    words: Span


def partings(text: str) -> Iterator[Parted]:
    """Likeliest first."""
    yield from _words_last(text)
    if found := _WORDS_FIRST.fullmatch(text):
        group = "enclosed" if found["enclosed"] else "words"
        label = found[group].strip()
        few = group == "enclosed" or found["colon"] or len(label.split()) <= _MOST_WORDS_FIRST
        if few and may_be_label(label) and (group == "enclosed" or found["colon"] or not names_game(label)):
            yield Parted(found["rest"], label, Span(*found.span(group)))


def _words_last(text: str) -> Iterator[Parted]:
    english = in_english(fold(text))
    keywords = [english.places[found.start()] for found in _KEYWORD.finditer(english.text)]
    for start in (found.start() for found in _WORDS_START.finditer(text)):
        # "d20+5 stealth adv": a keyword after the words still belongs to the roll.
        end = next((place for place in keywords if place > start), len(text))
        notation, words = text[:start].rstrip(), text[start:end].rstrip()
        label = words[introduction.end() :] if (introduction := _INTRODUCTION.match(words)) else words
        label = enclosed[1] if (enclosed := _ENCLOSED.fullmatch(label)) else label
        if not may_be_label(label, after_game=names_game(notation)) or not _is_whole(notation, label):
            continue
        if words.startswith("!"):
            # That is how Dice Maiden's comments begin, so the rest is in its spelling too.
            written = plain(notation)
            notation = written.with_labels(translated(written.text, Roller.DICE_MAIDEN))
        yield Parted(f"{notation} {text[end:]}".strip(), label, Span(start, start + len(words)))


def _is_whole(notation: str, label: str) -> bool:
    """Whether the words leave the notation before them as it was meant."""
    folded = fold(notation).text
    if not folded or folded.isdecimal():
        # "3 goblins" is no d3, and "4 cod" is a game's roll.
        return not names_game(label) and (not folded or folded in _DICE_BY_SIZE)
    # A lone letter or ! may as well begin the words.
    return not re.search(r" (?:[^\W\d]$|!(?: |$))", folded)

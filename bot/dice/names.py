"""Finds a button or a combatant by its name, as people type it on a phone."""

import re
from collections.abc import Iterable, Sequence

from bot.dice.folding import fold

_SAME_LETTERS = str.maketrans("ёيك", "еیک")
_ENDING_NUMBER = re.compile(r"(.*?) ?(\d*)", re.DOTALL)
_WORD = re.compile(r"[^\W\d]+|\d+|(?<= )[-+](?=\d)")


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, punctuation, emoji or keyboard."""
    folded = fold(name).text.translate(_SAME_LETTERS)
    return " ".join(_WORD.findall(folded)) or folded.strip()


def find_name(typed: str, names: Sequence[str]) -> list[int]:
    """The indexes of the names that are `typed`, or else that it shortens: `gob 2` for `Goblin 2`."""
    keys, wanted = [name_key(name) for name in names], name_key(typed)
    as_typed = [index for index, name in enumerate(names) if name == typed.strip()]
    same = [index for index, key in enumerate(keys) if key == wanted]
    return as_typed or same or [index for index, key in enumerate(keys) if _shortens(wanted, key)]


def unused_name(name: str, taken: Iterable[str], *, numbered: bool = False) -> str:
    """The name itself if nobody has it, and otherwise with the next number: `Goblin 5`."""
    others = [_split_number(name_key(other)) for other in taken]
    own_stem, own_number = _split_number(name_key(name))
    if own_number and not numbered:
        if (own_stem, own_number) not in others:
            return name
        name = re.sub(r"[ -]*\d+\W*$", "", name)
    else:
        own_stem = name_key(name)
    numbers = [int(number or 1) for stem, number in others if stem == own_stem]
    return f"{name} {max(numbers, default=0) + 1}".strip() if numbers or numbered else name


def _shortens(short: str, key: str) -> bool:
    """Each word begins a word of the name, in order. A number is never shortened."""
    words = iter(key.split())
    return bool(short) and all(
        any(word == piece or (word.startswith(piece) and not piece.isdecimal()) for word in words)
        for piece in short.split()
    )


def _split_number(key: str) -> tuple[str, str]:
    match = _ENDING_NUMBER.fullmatch(key)
    assert match
    return match[1], match[2]

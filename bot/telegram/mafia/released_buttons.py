"""Reads the data of buttons that version 0.1.0 sent. They are still in chats, so never edit these tables."""

import base64
from collections.abc import Sequence
from typing import TypeVar

from bot.hosting.preferences import Preferences
from bot.mafia import Lineup, OptionValue, version_1

T = TypeVar("T")

_SWITCH = (0, 1)
_SECONDS = range(30, 901)
_OPTIONS: dict[str, Sequence[OptionValue]] = {
    "LANG": ("en", "es", "pt", "de", "ru", "uk", "be", "fa"),
    "SCENARIO": ("classic", "town"),
    "VOTING": ("open", "trial", "runoff"),
    "REVEAL": _SWITCH,
    "SETUP": ("open", "semi", "closed"),
    "NIGHT-TIME": _SECONDS,
    "DAY-TIME": _SECONDS,
    **dict.fromkeys(("INTRO", "SHOW-MAFIA", "MAFIA-STATE", "DEAD-TALK", "NIGHT-TALK"), _SWITCH),
    **dict.fromkeys(("AUTO-TIMEOUT", "FAST-NIGHT", "CASCADE", "VOICE", "FIRST-CHECK"), _SWITCH),
}
_ROLE_COUNTS = range(36)


def unpack_preferences(packed: str) -> Preferences:
    """Play again carried one number, with a digit of its own base for each setting.

    Raises ValueError for what no button can have held: each named a language.
    """
    number = int.from_bytes(base64.urlsafe_b64decode(packed + "=="))
    if not number:
        raise ValueError

    def take(possible: Sequence[T]) -> T:
        nonlocal number
        number, digit = divmod(number, len(possible))
        return possible[digit]

    options = {name: take([None, *possible]) for name, possible in _OPTIONS.items()}
    attributes = tuple(attribute for attribute in version_1.ATTRIBUTES if take(_SWITCH))
    edited = take(_SWITCH)
    roles = tuple(role for role in version_1.ROLES for _ in range(take(_ROLE_COUNTS)))
    chosen = {name: value for name, value in options.items() if value is not None}
    return Preferences(chosen, Lineup(roles if edited else None, attributes))


def upgrade_choice(argument: str) -> str:
    """A prediction was a verb of its own for each faction."""
    if argument.startswith("predict_"):
        return "predict " + argument.removeprefix("predict_").removesuffix(" 0")
    return argument

"""The rules' options together with LANG, and how they travel in a Play again button."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.dice.chance import new_seed
from bot.hosting.preferences import LANG
from bot.hosting.room import Room
from bot.i18n import LANGUAGES
from bot.mafia.engine import new_game
from bot.mafia.options import OPTIONS, Mode, Option, OptionValue, parse_option
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import Attribute, Role
from bot.mafia.state import MAX_PLAYERS, Game, Lineup
from bot.telegram.mafia.names import folded

T = TypeVar("T")


def read_option(name: str, value: str) -> tuple[str, OptionValue]:
    """As typed. Refuses with UNKNOWN_OPTION or BAD_VALUE."""
    if name.upper() != LANG:
        return parse_option(name, folded(value))
    for code, language in LANGUAGES.items():
        if folded(value) in (code, folded(language)):
            return LANG, code
    raise Refused(Reason.BAD_VALUE)


def applies(name: str, mode: Mode) -> bool:
    """Whether the option changes anything. In private chats everyone reads their own language."""
    return mode in ((Mode.GROUP, Mode.TABLE) if name == LANG else OPTIONS[Option(name)].modes)


@dataclass(frozen=True)
class Preferences:
    """What a new lobby starts from."""

    options: Mapping[str, OptionValue] = field(default_factory=dict)
    lineup: Lineup = field(default_factory=Lineup)

    @classmethod
    def of(cls, room: Room) -> "Preferences":
        return cls({**room.game.options, LANG: room.language}, room.game.lineup)

    def over(self, defaults: Mapping[str, OptionValue]) -> "Preferences":
        return Preferences({**defaults, **self.options}, self.lineup)

    def new_game(self, mode: Mode, now: float) -> Game:
        options = {name: value for name, value in self.options.items() if name != LANG}
        return new_game(new_seed(), mode, options, now, self.lineup)

    def new_room(self, mode: Mode, now: float, default_language: str) -> Room:
        return Room(self.new_game(mode, now), str(self.options.get(LANG, default_language)))

    def pack(self) -> str:
        """At most 36 characters: nothing of an ended game is stored, so its button must carry all this."""
        roles = self.lineup.roles
        values = [
            *(self.options.get(name) for name in _OPTION_VALUES),
            *(attribute in self.lineup.attributes for attribute in Attribute),
            roles is not None,
            *((roles or ()).count(role) for role in Role),
        ]
        number = 0
        for value, possible in reversed(list(zip(values, _DIGITS, strict=True))):
            number = number * len(possible) + possible.index(value)
        return base64.urlsafe_b64encode(number.to_bytes((number.bit_length() + 7) // 8)).decode().rstrip("=")

    @classmethod
    def unpack(cls, packed: str) -> "Preferences":
        """Raises ValueError for what `pack` cannot have made: that always holds a language."""
        number = int.from_bytes(base64.urlsafe_b64decode(packed + "=="))
        if not number:
            raise ValueError

        def take(possible: Sequence[T]) -> T:
            nonlocal number
            number, digit = divmod(number, len(possible))
            return possible[digit]

        options = {name: take(possible) for name, possible in _OPTION_VALUES.items()}
        attributes = tuple(attribute for attribute in Attribute if take(_FLAG))
        edited = take(_FLAG)
        roles = tuple(role for role in Role for _ in range(take(_COUNT)))
        chosen = {name: value for name, value in options.items() if value is not None}
        return cls(chosen, Lineup(roles if edited else None, attributes))


# The packed form is one number, with a digit of its own base for each of these.
_OPTION_VALUES: dict[str, Sequence[OptionValue | None]] = {
    LANG: (None, *LANGUAGES),
    **{option: (None, *spec.values) for option, spec in OPTIONS.items()},
}
_FLAG = (False, True)
_COUNT = range(MAX_PLAYERS + 1)
_DIGITS: list[Sequence[object]] = [
    *_OPTION_VALUES.values(),
    *[_FLAG] * (len(Attribute) + 1),
    *[_COUNT] * len(Role),
]

"""The rules' options together with the chat's own."""

from collections.abc import Sequence

from bot.hosting.preferences import ALIASES, LANG
from bot.i18n import LANGUAGES
from bot.mafia import WAYS, Mode, Option, OptionValue, Reason, Refused, option_values, parse_option
from bot.telegram.mafia.names import folded

_CHAT_VALUES: dict[str, Sequence[OptionValue]] = {LANG: tuple(LANGUAGES), ALIASES: (0, 1)}
_CHAT_MODES = {LANG: (Mode.GROUP, Mode.TABLE), ALIASES: (Mode.GROUP,)}


def values_of(name: str) -> Sequence[OptionValue]:
    return _CHAT_VALUES.get(name) or option_values(Option(name))


def read_option(name: str, value: str) -> tuple[str, OptionValue]:
    """As typed. Refuses with UNKNOWN_OPTION or BAD_VALUE."""
    if name.upper() not in _CHAT_VALUES:
        return parse_option(name, folded(value))
    for known in _CHAT_VALUES[name.upper()]:
        if folded(value) in (str(known), folded(LANGUAGES.get(str(known), str(known)))):
            return name.upper(), known
    raise Refused(Reason.BAD_VALUE)


def applies(name: str, mode: Mode) -> bool:
    """Whether the option can be set. In private chats everyone reads their own language."""
    return mode in _CHAT_MODES[name] if name in _CHAT_MODES else name not in WAYS[mode].unused_options

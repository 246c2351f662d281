"""The rules' options together with LANG."""

from bot.hosting.preferences import LANG
from bot.i18n import LANGUAGES
from bot.mafia import WAYS, Mode, OptionValue, Reason, Refused, parse_option
from bot.telegram.mafia.names import folded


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
    return mode in (Mode.GROUP, Mode.TABLE) if name == LANG else name not in WAYS[mode].unused_options

"""A panel's list of saved rolls: `Attack: d20+7; Damage: 2d6+4`."""

from typing import NamedTuple

from bot.dice.chance import system_draw
from bot.dice.entries import Entry, read_entries
from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_BUTTONS
from bot.dice.lists import COMMAS, SPACES, first_separator
from bot.dice.reading import parse
from bot.dice.rolling import roll_parsed
from bot.dice.source import DiceSource


class Button(NamedTuple):
    name: str
    """Where none was given, the roll's label or else its notation."""
    notation: str
    """As typed, for `roll_message`. In a list of lines it may hold several rolls."""


def read_panel(text: str) -> tuple[Button, ...]:
    separator = first_separator(text)
    entries = read_entries(text, COMMAS if separator == SPACES else separator)
    if not entries:
        raise NotationError(Code.NO_BUTTONS, Span(0, len(text)))
    if len(entries) > MAX_BUTTONS:
        raise NotationError(Code.TOO_MANY_BUTTONS, entries[MAX_BUTTONS].span, MAX_BUTTONS)
    source = DiceSource(system_draw)
    return tuple(_button(text, entry, source) for entry in entries)


def _button(text: str, entry: Entry, source: DiceSource) -> Button:
    notation = entry.notation.of(text)
    if not notation:
        raise NotationError(Code.NO_BUTTONS, entry.span)
    try:
        # A trial roll finds what parsing cannot, such as 1d0, before the panel is pinned.
        source.begin_message()
        label = roll_parsed(parse(notation), notation, source)[0].label
    except NotationError as error:
        raise error.within(text, entry.notation) from None
    return Button(entry.name or label or notation, notation)

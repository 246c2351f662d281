"""A table's buttons. Each is good for one tap, on the page that shows it."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.hosting.room import Room
from bot.hosting.table import Table
from bot.i18n import translator
from bot.telegram.mafia.buttons import Buttons, Lasts, Style, name_rows
from bot.telegram.mafia.views.phrases import Phrases

TAP = "table"
"""The action of them all among a game's buttons."""

Page = tuple[Markup, Keyboard]


def table_phrases(room: Room) -> Phrases:
    return Phrases(room, translator(room.language))


def table_of(room: Room) -> Table:
    assert room.table is not None
    return room.table


class Keys(Buttons):
    def __init__(self, phrases: Phrases) -> None:
        super().__init__(phrases.public, Lasts.GAME)
        self._phrases = phrases

    def __call__(self, label: str, action: str, argument: str | int = "", style: Style = None) -> Button:
        return super().__call__(label, TAP, f"{table_of(self._phrases.room).taps} {action} {argument}", style)

    def named(self, key: str, move: str, argument: str | int = "", style: Style = None) -> Button:
        return self(self._phrases.t.plain(key), move, argument, style)

    def onward(self, key: str) -> list[Button]:
        return [self.named(key, "next", style="primary")]

    def players(self, players: Iterable[int], move: str) -> Keyboard:
        buttons = [self(self._phrases.plain_names[player], move, player) for player in players]
        return name_rows(buttons)


def read_tap(argument: str) -> tuple[str, str]:
    """The move and its argument."""
    _, move, rest = [*argument.split(" ", 2), "", ""][:3]
    return move, rest

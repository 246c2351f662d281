"""A game's buttons, each bound to its game, its stretch of time and, if it is private, its seat.

The data is not signed: forging it gains nothing, since the rules judge every press by who made it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from bot.hosting.messages import Button, Keyboard
from bot.mafia.roles import Verb
from bot.mafia.state import Choice, Game

GAME_ROUTE = "m"
"""For buttons of a running lobby or game."""
FREE_ROUTE = "f"
"""For buttons that belong to no game: menus, explanations and Play again."""

Style = Literal["primary", "success", "danger"] | None


class Lasts(Enum):
    PHASE = auto()
    DAY = auto()
    GAME = auto()


def game_tag(game: Game) -> str:
    return game.commitment[:8]


def _spans(game: Game) -> dict[Lasts, str]:
    return {Lasts.PHASE: f"p{game.phase.serial}", Lasts.DAY: f"d{game.phase.half}", Lasts.GAME: ""}


def _seats(game: Game) -> dict[int | None, int]:
    """Nobody has seat 0."""
    return {target: seat for seat, target in enumerate([None, *[player.id for player in game.players]])}


@dataclass(frozen=True)
class Binding:
    tag: str
    span: str
    seat: str

    def is_current(self, game: Game) -> bool:
        return self.tag == game_tag(game) and self.span in _spans(game).values()

    def admits(self, game: Game, user_id: int) -> bool:
        return not self.seat or (game.find(user_id) is not None and self.seat == str(game.seat(user_id)))


class Buttons:
    def __init__(self, game: Game, lasts: Lasts = Lasts.PHASE, owner: int | None = None) -> None:
        self._seats = _seats(game)
        seat = "" if owner is None else self._seats[owner]
        self._prefix = f"{GAME_ROUTE}:{game_tag(game)}:{_spans(game)[lasts]}:{seat}"

    def __call__(self, label: str, action: str, argument: str | int = "", style: Style = None) -> Button:
        return Button(label, f"{self._prefix}:{action}:{argument}", style=style)

    def choice(self, label: str, choice: Choice, style: Style = None) -> Button:
        return self(label, "do", f"{choice.verb} {self._seats[choice.target]}", style)


def free_button(label: str, action: str, argument: str = "", style: Style = None) -> Button:
    return Button(label, f"{FREE_ROUTE}:{action}:{argument}", style=style)


def read_game_button(data: str) -> tuple[Binding, str, str]:
    """The binding, the action and its argument. Malformed data gives a binding that fits no game."""
    tag, span, seat, action, argument, *_ = *data.split(":", 4), "", "", "", ""
    return Binding(tag, span, seat), action, argument


def read_choice(game: Game, argument: str) -> Choice | None:
    verb, _, seat = argument.partition(" ")
    targets = {str(number): target for target, number in _seats(game).items()}
    return Choice(Verb(verb), targets[seat]) if verb in tuple(Verb) and seat in targets else None


def rows(buttons: Iterable[Button], width: int) -> Keyboard:
    flat = list(buttons)
    return [flat[start : start + width] for start in range(0, len(flat), width)]

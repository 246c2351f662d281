"""A game's buttons, each bound to its game, its stretch of time and, if it is private, its seat.

The data is not signed: forging it gains nothing, since the rules judge every press by who made it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from bot.hosting.messages import Button, Keyboard
from bot.mafia import Choice, PublicView
from bot.telegram.mafia.released_buttons import upgrade_choice

GAME_ROUTE = "m"
"""For buttons of a running lobby or game."""
FREE_ROUTE = "f"
"""For buttons that belong to no game: menus, explanations and Play again."""
PICK = "do"
UNPICK = "unpick"
_SHORT_LABEL = 10

Style = Literal["primary", "success", "danger"] | None


@dataclass(frozen=True)
class Pick:
    """What a tap has settled: a whole choice, or its ability and first targets."""

    choice: Choice
    whole: bool


class Lasts(Enum):
    PHASE = auto()
    DAY = auto()
    GAME = auto()


def game_tag(public: PublicView) -> str:
    return public.commitment[:8]


def _spans(public: PublicView) -> dict[Lasts, str]:
    return {Lasts.PHASE: f"p{public.phase.serial}", Lasts.DAY: f"d{public.phase.half}", Lasts.GAME: ""}


@dataclass(frozen=True)
class Binding:
    tag: str
    span: str
    seat: str

    def is_current(self, public: PublicView) -> bool:
        return self.tag == game_tag(public) and self.span in _spans(public).values()

    def admits(self, public: PublicView, user_id: int) -> bool:
        seated = public.find(user_id)
        return not self.seat or (seated is not None and self.seat == str(seated.seat))


class Buttons:
    def __init__(self, public: PublicView, lasts: Lasts = Lasts.PHASE, owner: int | None = None) -> None:
        self._public = public
        seat = "" if owner is None else public[owner].seat
        self._prefix = f"{GAME_ROUTE}:{game_tag(public)}:{_spans(public)[lasts]}:{seat}"

    def __call__(self, label: str, action: str, argument: str | int = "", style: Style = None) -> Button:
        return Button(label, f"{self._prefix}:{action}:{argument}", style=style)

    def pick(self, label: str, pick: Pick, style: Style = None) -> Button:
        return self(label, PICK, write_pick(self._public, pick), style)


def free_button(label: str, action: str, argument: str = "", style: Style = None) -> Button:
    return Button(label, f"{FREE_ROUTE}:{action}:{argument}", style=style)


def read_game_button(data: str) -> tuple[Binding, str, str]:
    """The binding, the action and its argument. Malformed data gives a binding that fits no game."""
    tag, span, seat, action, argument, *_ = *data.split(":", 4), "", "", "", ""
    return Binding(tag, span, seat), action, argument


def write_pick(public: PublicView, pick: Pick) -> str:
    """Players go by seat, and a whole choice that leaves out any of its targets ends in 0."""
    targets = [public[each].seat if isinstance(each, int) else each for each in pick.choice.targets]
    if pick.whole and len(targets) < max(1, len(public.scenario.ability[pick.choice.ability].targets)):
        targets.append(0)
    return " ".join(map(str, [pick.choice.ability, *targets]))


def read_pick(public: PublicView, argument: str) -> Pick | None:
    """None if it names no ability of this game, or no seat."""
    name, *parts = upgrade_choice(argument).split(" ")
    ability, players = public.scenario.ability.get(name), {str(seat.seat): seat.id for seat in public.seats}
    stops_short = parts[-1:] == ["0"]
    parts = parts[:-1] if stops_short else parts
    if ability is None or any(part.isdecimal() and part not in players for part in parts):
        return None
    targets = tuple(players.get(part, part) for part in parts)
    return Pick(Choice(name, targets), whole=stops_short or len(targets) >= len(ability.targets))


def name_rows(buttons: Sequence[Button]) -> Keyboard:
    """Three abreast where they are many, or short enough for a phone."""
    are_short = all(len(button.label) <= _SHORT_LABEL for button in buttons)
    return rows(buttons, 3 if len(buttons) > (6 if are_short else 12) else 2)


def fitted_rows(buttons: Sequence[Button]) -> Keyboard:
    """Three abreast unless a phone would cut a label."""
    return rows(buttons, 3 if all(len(button.label) <= _SHORT_LABEL for button in buttons) else 2)


def rows(buttons: Iterable[Button], width: int) -> Keyboard:
    flat = list(buttons)
    return [flat[start : start + width] for start in range(0, len(flat), width)]

"""What a face-to-face game keeps beside its rules: the step on show, and the way back."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.mafia import Game

UNDO_DEPTH = 12


class Step(StrEnum):
    PASS = auto()  # the phone goes to the next player, whose card is still covered
    CARD = auto()
    HAND_BACK = auto()
    PLAY = auto()
    LAST = auto()  # the game is decided, and the moderator can still take it back


class Aside(StrEnum):
    """A page that covers the step until the moderator goes back."""

    MORE = auto()
    OVERVIEW = auto()
    REMOVAL = auto()
    REMINDER = auto()  # one player's card
    NOTICE = auto()  # one player's news of the night
    TARGETS = auto()  # of what one player does by day


@dataclass(frozen=True, slots=True)
class Position:
    step: Step = Step.PASS
    index: int = 0
    """While the phone goes round, the seat from 0. At night, the place in the script."""
    news: str = ""
    """What the last step gave to announce, as HTML."""
    untold: tuple[int, ...] = ()
    """Those whose role has changed since dawn. The next round tells them."""


@dataclass(frozen=True, slots=True)
class Moment:
    position: Position
    game: Game | None
    """`None` if the step that followed left the game as it was."""


@dataclass(slots=True)
class Table:
    position: Position = Position()
    aside: Aside | None = None
    subject: int = 0
    """The player whom the aside is about."""
    taps: int = 0
    """Every button carries this count, so that none works twice."""
    locked_until: float = 0
    """Before this, a tap is taken for the second half of a double tap."""
    decided: Game | None = None
    """The ended game, until the moderator confirms it: a room whose game is over is deleted."""
    history: list[Moment] = field(default_factory=list)

    def advance(self, position: Position, undo_to: Moment) -> None:
        self.history = [*self.history, undo_to][-UNDO_DEPTH:]
        self.position = position

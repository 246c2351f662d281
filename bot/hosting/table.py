"""What a face-to-face game keeps beside its rules: the step on show, the moderator's notes, the way back."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from bot.hosting.countdown import Countdown
from bot.mafia import Game

UNDO_DEPTH = 50
_GAMES_KEPT = 12
"""Of those steps, the ones that changed the game, which each keep a copy of it."""
FOULS_TO_LOSE_SPEECH = 3
FOULS_TO_LOSE_SEAT = 4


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
    TARGETS = auto()  # of what one player does by day
    OPENER = auto()
    CHALLENGE = auto()
    FOULS = auto()

    REMINDER = auto()  # one player's card
    NOTICE = auto()  # one player's news of the night
    ANSWER = auto()  # an investigator's
    COVER = auto()  # follows each of those three, while the phone goes back to the moderator

    # Questions before what cannot be undone, and before a last foul takes its effect.
    RESTART = auto()
    CLOSE = auto()
    CLEAR = auto()
    EXPULSION = auto()

    @property
    def is_for_a_player(self) -> bool:
        return self in (Aside.REMINDER, Aside.NOTICE, Aside.ANSWER)


@dataclass(frozen=True, slots=True)
class Turn:
    player: int | None
    """`None` while everyone talks."""
    seconds: int
    granted_by: int | None = None
    """For a challenge, the speaker who gave it."""
    pleads: bool = False
    """A defence or a farewell, which no foul takes away."""
    forfeited: bool = False
    """Lost to fouls."""


@dataclass(frozen=True, slots=True)
class Position:
    """All that an undo brings back, besides the game."""

    step: Step = Step.PASS
    index: int = 0
    """While the phone goes round, the seat from 0. At night, the place in the script."""
    news: str = ""
    """What the last step gave to announce, as HTML."""
    untold: tuple[int, ...] = ()
    """Those who must be shown their card when night falls."""
    notes: tuple[tuple[int, str], ...] = ()
    """Other private news of the day, as HTML, each with its player."""

    turns: tuple[Turn, ...] = ()
    """What is left of a round of speeches. The first has the floor."""
    countdown: Countdown | None = None
    spoken: bool = False
    """This phase has had its speeches."""
    challengers: tuple[int, ...] = ()
    """Those who have received a challenge today."""
    votes: tuple[int | None, ...] | None = None
    """While hands are counted: the votes for each of the poll's choices, `None` until they are entered."""

    fouls: tuple[int, ...] = ()
    """The player, for each foul of the game."""
    forfeits: tuple[int, ...] = ()
    """Those whose next speech is lost to fouls."""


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
    entered: dict[int, str] | None = None
    """While the moderator enters the cards that they dealt by hand: the roles so far, by player."""
    released_script: bool = True
    """A game from version 0.1.0 keeps that version's order of calls, in which its place is saved."""

    def advance(self, position: Position, undo_to: Moment) -> None:
        self.history = [*self.history, undo_to][-UNDO_DEPTH:]
        while sum(moment.game is not None for moment in self.history) > _GAMES_KEPT:
            del self.history[0]
        self.position = position

    def moment(self, now: float, game: Game | None = None) -> Moment:
        """The present, to return to. Its countdown waits there with the time that it has left."""
        countdown = self.position.countdown
        return Moment(replace(self.position, countdown=countdown and countdown.paused(now)), game)

    @property
    def winner(self) -> str | None:
        return self.decided.ending.winner if self.decided and self.decided.ending else None

    @property
    def rings_at(self) -> float | None:
        return self.position.countdown.ends if self.position.countdown else None

    def cover(self) -> None:
        """Before the table is posted anew: the phone may be in other hands, or show it as a notification."""
        if self.position.step is Step.CARD:
            self.position = replace(self.position, step=Step.PASS)
        if self.aside and self.aside.is_for_a_player:
            self.aside = Aside.COVER
        elif self.aside in (Aside.MORE, Aside.OVERVIEW):
            self.aside = None

    def ring(self) -> None:
        self.position = replace(self.position, countdown=Countdown())
        self.cover()

    def shift(self, seconds: float) -> None:
        """When the machine's clock has been set."""
        self.locked_until += seconds
        if self.rings_at is not None:
            self.position = replace(self.position, countdown=Countdown(ends=self.rings_at + seconds))

"""What the public and each seat may know, as data. `views` fills these in."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.mafia.options import Mode, Rules
from bot.mafia.roles import Attribute, Role, Side, Verb, Winner
from bot.mafia.state import Choice, Finding, Judgement, Phase


class Fate(StrEnum):
    KILLED = auto()  # in the night, by whomever
    LYNCHED = auto()
    HEARTBREAK = auto()  # only where roles are revealed
    FOLLOWED = auto()  # died because another did
    LEFT = auto()
    REMOVED = auto()


@dataclass(frozen=True, slots=True)
class Obituary:
    player: int
    fate: Fate
    role: Role | None
    """With REVEAL."""


@dataclass(frozen=True, slots=True)
class Announcement:
    """The set-up as dealt. SETUP open gives both fields, semi the sides, closed neither."""

    roles: dict[Role, int] | None
    sides: dict[Side, int] | None
    attributes: tuple[Attribute, ...] = ()
    """With an open set-up."""


@dataclass(frozen=True, slots=True)
class Count:
    """One line of a tally. The voters are in the order they chose; `votes` counts double votes twice."""

    choice: Choice
    voters: tuple[int, ...]
    votes: int


@dataclass(frozen=True, slots=True)
class PublicSeat:
    id: int
    seat: int
    obituary: Obituary | None
    """`None` for the living."""
    died_on: int | None
    """The number of the night or day."""
    revealed: bool
    """The Mayor's 🟢."""
    silenced: bool
    """The Blackmailer's 🤐."""
    away: bool


@dataclass(frozen=True, slots=True)
class PublicView:
    mode: Mode
    rules: Rules
    phase: Phase
    host: int | None
    seats: tuple[PublicSeat, ...]
    living: tuple[int, ...]
    setup: Announcement | None
    """From the deal on."""
    tally: tuple[Count, ...]
    """The day's votes, nominations and skips, or verdicts, most first. Empty at night."""
    yet_to_vote: tuple[int, ...]
    """Empty at night."""
    to_nominate: int
    """The votes that make a nomination stand."""
    to_skip: int
    judgements: tuple[Judgement, ...]


@dataclass(frozen=True, slots=True)
class Mate:
    """A team-mate as shown: Masons see an Infiltrator as a Mason."""

    player: int
    role: Role


@dataclass(frozen=True, slots=True)
class Card:
    role: Role
    attributes: tuple[Attribute, ...]
    """A vest that has stopped its attack is no longer listed."""
    uses: int | None
    mates: tuple[Mate, ...]
    """Living and dead. An Infiltrator's are the mafia and the Masons."""
    lover: int | None
    target: int | None


@dataclass(frozen=True, slots=True)
class SeatView:
    player: int
    alive: bool
    card: Card
    findings: tuple[Finding, ...]
    offers: dict[Verb, tuple[int | None, ...]]
    """`choices`, grouped: each verb with its targets. A verb that takes none has `(None,)`."""
    chosen: tuple[Choice, ...]
    family_tally: tuple[Count, ...]
    """Tonight's KILL votes, for the mafia."""
    jailed: bool
    prisoner: int | None
    """Whom this seat holds tonight."""
    may_wish: bool
    prediction: Winner | None

"""What happened, and who may hear of it. Every event has an `audience`."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.mafia.model.commands import Departure
from bot.mafia.model.facts import Announcement, Card, Chance, Count, Obituary
from bot.mafia.model.options import Option, OptionValue
from bot.mafia.model.state import (
    Choice,
    Closure,
    Ending,
    Finding,
    NightRecord,
    Phase,
    Player,
    Target,
    TieBreak,
)
from bot.mafia.model.statements import Statement


class Crowd(StrEnum):
    EVERYONE = auto()
    DEAD = auto()
    MODERATOR = auto()


@dataclass(frozen=True, slots=True)
class Seat:
    player: int


@dataclass(frozen=True, slots=True)
class Team:
    """The living members of a faction, or of a circle that talks, but for any who are confined."""

    faction: str


Audience = Crowd | Team | Seat


@dataclass(frozen=True, slots=True)
class _Public:
    @property
    def audience(self) -> Audience:
        return Crowd.EVERYONE


@dataclass(frozen=True, slots=True)
class _Private:
    player: int

    @property
    def audience(self) -> Audience:
        return Seat(self.player)


# The lobby, and comings and goings


@dataclass(frozen=True, slots=True)
class Joined(_Public):
    """A person or a computer player."""

    player: int


@dataclass(frozen=True, slots=True)
class Departed(_Public):
    """`deaths` are the player's own and those that follow; none in a lobby, or if already dead."""

    player: int
    reason: Departure
    deaths: tuple[Obituary, ...] = ()


@dataclass(frozen=True, slots=True)
class HostChanged(_Public):
    player: int


@dataclass(frozen=True, slots=True)
class OptionSet(_Public):
    option: Option
    value: OptionValue


@dataclass(frozen=True, slots=True)
class SetupChanged(_Public):
    """The roles or attributes were edited."""


@dataclass(frozen=True, slots=True)
class CountdownChanged(_Public):
    """The lobby starts at `deadline`; `None` when it is no longer ready."""

    deadline: float | None


@dataclass(frozen=True, slots=True)
class ComputersOffered(_Public):
    """Anyone waiting may now send `AcceptComputers`."""


@dataclass(frozen=True, slots=True)
class WentAway(_Public):
    player: int
    until: float


@dataclass(frozen=True, slots=True)
class CameBack(_Public):
    player: int


@dataclass(frozen=True, slots=True)
class MotionBacked(_Public):
    """A vote to remove `target` or, with none, to restart. It is carried at `needed`."""

    player: int
    target: int | None
    votes: int
    needed: int
    stops: bool = False
    """This backer wants no new lobby afterwards."""


# The course of a game


@dataclass(frozen=True, slots=True)
class Started(_Public):
    setup: Announcement


@dataclass(frozen=True, slots=True)
class PhaseBegan(_Public):
    """`opening` is true for the first phase of a night or day. The end is `Ended` or `Closed` instead."""

    phase: Phase
    opening: bool


@dataclass(frozen=True, slots=True)
class LastCall(_Public):
    """A minute of the day is left."""

    yet_to_vote: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Extended(_Public):
    deadline: float


@dataclass(frozen=True, slots=True)
class Overdue(_Public):
    """Time is up, and AUTO-TIMEOUT is off."""


@dataclass(frozen=True, slots=True)
class Chose:
    """Public for a ballot, the team's for a shared ability, and otherwise the player's own."""

    player: int
    choice: Choice
    audience: Audience


@dataclass(frozen=True, slots=True)
class Said:
    statement: Statement
    audience: Audience


@dataclass(frozen=True, slots=True)
class Announced:
    """News that an ability or a phase gives to everyone or to a team, with what its sentence names."""

    news: str
    player: int | None = None
    audience: Audience = Crowd.EVERYONE
    deaths: tuple[Obituary, ...] = ()
    others: tuple[int, ...] = ()
    roles: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    """Keys of the catalogues, such as a side's."""
    counts: tuple[tuple[Target, int], ...] = ()
    """A number for each of some players or terms."""
    tally: tuple[Count, ...] = ()


@dataclass(frozen=True, slots=True)
class TieBroken(_Public):
    """By day. The night's are in the ending."""

    tie: TieBreak


@dataclass(frozen=True, slots=True)
class VerdictReached(_Public):
    """The tally is empty if a moderator counted. A guilty verdict is followed by `Dusk`."""

    accused: int
    guilty: bool
    tally: tuple[Count, ...]


class DayEnd(StrEnum):
    LYNCH = auto()
    NOBODY = auto()  # nobody won the vote, or there were no votes
    SKIPPED = auto()
    TIME_UP = auto()  # with no trial running
    TRIAL_CUT_SHORT = auto()


@dataclass(frozen=True, slots=True)
class Dusk(_Public):
    """The lynched come first in `deaths`, then those who follow, by seat. `tally` is an open vote's."""

    number: int
    how: DayEnd
    deaths: tuple[Obituary, ...]
    tally: tuple[Count, ...]


@dataclass(frozen=True, slots=True)
class Dawn(_Public):
    """Deaths are by seat. `mafia_alive` comes with SHOW-MAFIA."""

    number: int
    deaths: tuple[Obituary, ...]
    silenced: tuple[int, ...]
    mafia_alive: int | None
    revived: tuple[int, ...] = ()
    chances: tuple[Chance, ...] = ()
    """Where roles are not dealt: everyone's, by secret number."""


@dataclass(frozen=True, slots=True)
class WishGranted(_Public):
    player: int


@dataclass(frozen=True, slots=True)
class Ended(_Public):
    ending: Ending


@dataclass(frozen=True, slots=True)
class Closed(_Public):
    """Stopped with no result. `cast` shows the roles, and is empty before the deal."""

    reason: Closure
    cast: tuple[Player, ...]


# Secrets


@dataclass(frozen=True, slots=True)
class RoleDealt(_Private):
    card: Card


@dataclass(frozen=True, slots=True)
class RoleChanged(_Private):
    card: Card


@dataclass(frozen=True, slots=True)
class Found(_Private):
    finding: Finding


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that happened to a player. Its words name no role, so that mirrored roles read alike."""

    id: str
    signalled: bool = True
    """A moderator passes it on before dawn. Some are of no use by then."""


@dataclass(frozen=True, slots=True)
class Notified(_Private):
    notice: Notice
    about: int | None = None


@dataclass(frozen=True, slots=True)
class Died(_Private):
    """To the one who died, if the game goes on. `seat_view` says whether they may wish or predict."""

    obituary: Obituary


@dataclass(frozen=True, slots=True)
class NightReported:
    """Where there is a moderator."""

    record: NightRecord

    @property
    def audience(self) -> Audience:
        return Crowd.MODERATOR


Event = (
    Joined
    | Departed
    | HostChanged
    | OptionSet
    | SetupChanged
    | CountdownChanged
    | ComputersOffered
    | WentAway
    | CameBack
    | MotionBacked
    | Started
    | PhaseBegan
    | LastCall
    | Extended
    | Overdue
    | Chose
    | Said
    | Announced
    | TieBroken
    | VerdictReached
    | Dusk
    | Dawn
    | WishGranted
    | Ended
    | Closed
    | RoleDealt
    | RoleChanged
    | Found
    | Notified
    | Died
    | NightReported
)

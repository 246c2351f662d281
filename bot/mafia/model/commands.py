"""Everything that can be asked of a game."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.mafia.model.options import OptionValue
from bot.mafia.model.state import Choice, Closure, Lineup
from bot.mafia.model.statements import Statement


@dataclass(frozen=True, slots=True)
class PlayerCommand:
    player: int


@dataclass(frozen=True, slots=True)
class HostCommand:
    """Needs a host's rights. `by` is `None` for an anonymous admin and for a table's moderator."""

    by: int | None
    admin: bool = field(default=False, kw_only=True)


# The lobby


@dataclass(frozen=True, slots=True)
class Join(PlayerCommand):
    """The first to join a group's or a private lobby is its host."""


@dataclass(frozen=True, slots=True)
class Leave(PlayerCommand):
    """At any time; the dead may leave too."""


@dataclass(frozen=True, slots=True)
class SetComputers(HostCommand):
    """Adds or removes computer players until there are `count`."""

    count: int


@dataclass(frozen=True, slots=True)
class AcceptComputers(PlayerCommand):
    """Takes up a public lobby's offer: fills the table and starts a short countdown."""


@dataclass(frozen=True, slots=True)
class SetOption(HostCommand):
    """Name and value as typed."""

    name: str
    value: OptionValue


@dataclass(frozen=True, slots=True)
class SetRole(HostCommand):
    """Edits the counts that `setup` shows. Citizens fill the other seats and cannot be set."""

    role: str
    count: int


@dataclass(frozen=True, slots=True)
class ToggleAttribute(HostCommand):
    attribute: str


@dataclass(frozen=True, slots=True)
class UsePreset(HostCommand):
    """Forgets the edited roles and the attributes."""


@dataclass(frozen=True, slots=True)
class UseSetup(HostCommand):
    """Replaces all the options and the roles."""

    options: dict[str, OptionValue]
    lineup: Lineup


@dataclass(frozen=True, slots=True)
class Prepare(HostCommand):
    """A host did something in the lobby that the rules do not see, such as open a menu."""


@dataclass(frozen=True, slots=True)
class Start(HostCommand):
    """Deals the current set-up or, given `mafia`, the one of `/start M D V`, which no rematch keeps."""

    mafia: int | None = None
    doctor: bool = True
    detective: bool = True


@dataclass(frozen=True, slots=True)
class EnterDeal(HostCommand):
    """Starts with the set-up's roles as a moderator has dealt them with real cards, by seat."""

    roles: tuple[str, ...]


# Play


@dataclass(frozen=True, slots=True)
class Act(PlayerCommand):
    """A whole choice from one of the seat's offers."""

    choice: Choice


@dataclass(frozen=True, slots=True)
class Say:
    """A statement for the record, such as a claim or an accusation."""

    statement: Statement


@dataclass(frozen=True, slots=True)
class Unvote(PlayerCommand):
    """Takes back their ballot in this phase, if they have cast one."""


@dataclass(frozen=True, slots=True)
class Wish(PlayerCommand):
    """Asks for last words; `WishGranted` says that they may be posted."""


@dataclass(frozen=True, slots=True)
class Timeout:
    """Closes a phase whose time is up, or is refused with TIME_LEFT."""


@dataclass(frozen=True, slots=True)
class Extend(HostCommand):
    """One more minute, twice a night or day."""


@dataclass(frozen=True, slots=True)
class Validate(HostCommand):
    """Removes a player. After the deal it is a vote, unless from an admin or a moderator."""

    target: int


@dataclass(frozen=True, slots=True)
class Restart(HostCommand):
    """Closes the game with `Closure.RESTARTED`; the caller opens the new lobby. A vote, as `Validate`."""

    reopens: bool = True
    """Without it the closure is `Closure.STOPPED`. Both kinds back the same motion, and the last decides."""


@dataclass(frozen=True, slots=True)
class Touch:
    """A person did something that the rules do not see, such as chat. Puts off the lapse."""


# A moderator


@dataclass(frozen=True, slots=True)
class Proceed:
    """Ends a phase that needs no ruling, such as the night. Choices not entered count as none."""


@dataclass(frozen=True, slots=True)
class Decide:
    """Records what the table has decided: a choice from the public view's ballots."""

    choice: Choice


@dataclass(frozen=True, slots=True)
class Counted:
    """Records a show of hands: the votes for each of the poll's choices."""

    votes: tuple[int, ...]


# From the caller itself. None of these counts as a person's input.


class Departure(StrEnum):
    LEFT = auto()
    DROPPED = auto()  # found to have left the group or blocked the bot
    VALIDATED = auto()
    AWAY = auto()  # did not come back in time
    IDLE = auto()


@dataclass(frozen=True, slots=True)
class Remove:
    player: int
    reason: Departure = Departure.DROPPED


@dataclass(frozen=True, slots=True)
class Away:
    """Left the group or blocked the bot. A lobby removes them; a game waits for them to come back."""

    player: int


@dataclass(frozen=True, slots=True)
class Back:
    """Does nothing unless the player was away, or a computer player had their seat."""

    player: int


@dataclass(frozen=True, slots=True)
class Abort:
    reason: Closure


@dataclass(frozen=True, slots=True)
class Grace:
    """Pushes the deadline, the lapse and the away timers to `until` at least."""

    until: float


@dataclass(frozen=True, slots=True)
class Shift:
    """Moves every moment that the game has stored, when the wall clock itself has been set."""

    seconds: float


class Alarm(StrEnum):
    LAPSE = auto()
    AWAY = auto()
    COMPUTERS = auto()
    OFFER = auto()
    REMINDER = auto()
    HOLD = auto()
    DEADLINE = auto()


@dataclass(frozen=True, slots=True)
class Tick:
    """What `due` returns. One that is late, early or repeated does nothing."""

    serial: int
    alarm: Alarm
    player: int | None = None


@dataclass(frozen=True, slots=True)
class ComputerMoves:
    """Answers the COMPUTERS alarm. Moves made for another phase or look do nothing."""

    serial: int
    look: int
    acts: tuple[Act | Say, ...]
    look_again: bool
    pause: float = 0
    """Seconds added before the next look, in which people can read what was said."""


LobbyCommand = (
    Join
    | SetComputers
    | AcceptComputers
    | SetOption
    | SetRole
    | ToggleAttribute
    | UsePreset
    | UseSetup
    | Prepare
    | Start
    | EnterDeal
)
ModeratorCommand = Proceed | Decide | Counted
SystemCommand = Remove | Away | Back | Abort | Grace | Shift | Tick | ComputerMoves
PlayCommand = Leave | Act | Unvote | Say | Wish | Timeout | Extend | Validate | Restart | Touch
Command = LobbyCommand | PlayCommand | ModeratorCommand | SystemCommand

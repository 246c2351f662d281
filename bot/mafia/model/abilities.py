"""The declarations of what a player can do (`Ability`) and of what a player can be (`Trait`)."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Self

from bot.mafia.model.change import Change
from bot.mafia.model.events import Event, Notice
from bot.mafia.model.options import Option
from bot.mafia.model.state import Choice, Death, Fate, Game, Outcome, Player, Rules, Status, Target, TieBreak

# What an ability is aimed at


@dataclass(frozen=True, slots=True)
class Players:
    """A target that is a player. An ability with several takes a different player for each."""

    self_too: bool = False
    dead: bool = False
    """One of the dead who has not left, and not one of the living."""
    dead_too: bool = False
    visited: bool = True
    """The actor goes to them, where a watcher sees it."""
    unless: Callable[[Game, Player], str | None] | None = None
    """The reason why this player cannot be chosen, if there is one."""
    unless_for: Callable[[Game, Player, Player], str | None] | None = None
    """The same for a reason that depends on the chooser, who comes first."""


@dataclass(frozen=True, slots=True)
class Names:
    """A target that is a name, such as a role's or a faction's."""

    wording: str | None
    """The catalogue's key for each, with `{}` for the name. `None` for the scenario's roles."""
    among: Callable[[Game], Sequence[str]]


ANYONE = Players(self_too=True)
ANOTHER = Players()


# A night as it resolves


@dataclass(frozen=True, slots=True)
class Cause:
    """Why someone died."""

    id: str
    fate: Fate = Fate.KILLED
    telling: bool = False
    """The fate would give a role away, so it is told only where roles are shown at death."""
    by: str | None = None
    """The killer's role. An attack fills it in."""


@dataclass(slots=True)
class Action:
    actor: Player
    """As they were when the night ended."""
    ability: "Ability"
    aimed: tuple[Target, ...]
    """What the actor chose, and all that they may be told of."""
    reached: tuple[Target, ...]
    """What it takes effect on, after any redirection."""
    outcome: Outcome = Outcome.DONE
    spends_use: bool = True

    @property
    def target(self) -> int:
        """The first player reached."""
        return next(target for target in self.reached if isinstance(target, int))


@dataclass(slots=True)
class Resolution:
    change: Change
    evening: Game
    """The game as the night ended, before anybody died or changed role."""
    actions: list[Action] = field(default_factory=list)
    """By seat."""
    pending: list[Action] = field(default_factory=list)
    """Those of later stages."""
    ties: list[TieBreak] = field(default_factory=list)
    dying: dict[int, Cause] = field(default_factory=dict)
    """They die together when the stage ends."""
    deaths: list[Death] = field(default_factory=list)
    revived: list[int] = field(default_factory=list)
    escapes: list[tuple[int, Notice]] = field(default_factory=list)
    """The attacks survived in this stage."""
    secrets: list[Event] = field(default_factory=list)
    """The news to give at dawn. Most of it is private."""


@dataclass(frozen=True, slots=True)
class Stage:
    """One step of the night. A scenario lists its stages in order."""

    id: str
    sways_checks: bool = True
    """What is done in it can change what a check of a role or side finds, so a moderator's answer waits."""
    notifies: bool = True
    """It can leave private news, so a moderator goes round the table whether it has or not."""


# Abilities


class When(Enum):
    NIGHT = auto()
    AHEAD = auto()
    """Takes effect at night, but is chosen the day before, or as the first night opens."""
    DAY = auto()
    BALLOT = auto()
    """In public, in a phase that lists it."""
    DEAD = auto()


class Purpose(Enum):
    """What an ability is good for. Computer players go by this, and buttons take their colour from it."""

    HINDER = auto()
    """Aim it at a suspect."""
    STRIKE = auto()
    """Aim it at a suspect, and only with good evidence."""
    GAMBLE = auto()
    """It is scarce or risky. Aim it at a suspect now and then, as good evidence may never come."""
    HELP = auto()
    """Aim it at someone trusted, oneself and one's team included."""
    PREY = auto()
    """Aim it at someone trusted who is not of one's team."""
    STEP_FORWARD = auto()
    """Use it when accused, or late in the game."""
    ACCUSE = auto()
    SKIP = auto()
    CONVICT = auto()
    ACQUIT = auto()
    ABSTAIN = auto()
    PASS = auto()
    """Says that the player has nothing more to do."""


class Learns(Enum):
    """What an investigation's finding holds."""

    SUSPICION = auto()
    ROLES = auto()
    VISITORS = auto()
    VISITS = auto()


@dataclass(frozen=True, slots=True)
class TeamVote:
    """How a faction settles on one use of its shared ability."""

    carriers: tuple[str, ...] = ()
    """The first of these roles who is free carries it out, or else any member."""
    casting_vote: str | None = None
    """The role whose vote breaks a tie. Otherwise the roller does."""
    deciding_vote: str | None = None
    """The role whose vote prevails. Until it has voted, only the votes cast count."""
    chat: str = "family_chat"
    """The wording in which its prompt speaks of the team's chat."""
    by_rank: bool = False
    """Of those who have voted, the first in `carriers` decides. The other votes are advice."""
    only: str | None = None
    """The role that carries it out and holds its uses. Without that role the team cannot choose it."""


@dataclass(frozen=True, slots=True, eq=False)
class Ability:
    id: str
    purpose: Purpose
    targets: tuple[Players | Names, ...] = ()
    when: When = When.NIGHT
    nobody: str | None = "nobody"
    """What choosing no target is called. `None` if that is not allowed."""
    how_many: Callable[[int, int], int] | None = None
    """How many of its targets it takes, given the number of seats and of the living."""
    fewest: int | None = None
    """A choice may stop after this many targets."""
    several: bool = False
    """A voter may choose it for several players, and takes one back by choosing it again."""
    compulsory: bool = False
    """If its holder does not choose, the roller does."""
    slot: str | None = None
    """Abilities that share a slot are either/or."""
    uses: int | None = None
    nights: Callable[[Rules, int], bool] | None = None
    """Whether it works on the night of this number. Everyone may know that."""
    barred: Callable[[Game, Player], str | None] | None = None
    """The reason why this player cannot use it now, if there is one."""
    team_vote: TeamVote | None = None
    """For a faction's shared ability."""
    command: str | None = None
    """The typed command that stands for it."""
    wording: str | None = None
    """Its name in the catalogues, if another ability of the same id reads differently."""
    variant_of: str | None = None
    """The ability that it is one form of, and by which a game's log calls it."""

    stage: Stage | None = None
    resolve: Callable[[Resolution, Action], None] | None = None
    """What it does when its stage comes."""
    unblockable: bool = False
    learns: Learns | None = None
    at_once: Callable[[Change, Player, Choice], None] | None = None
    """What it does on being chosen. Such a choice is final. At night that takes a private line."""
    immediate: bool = False
    """It acts on being chosen even with no private line, as its holder's next choice depends on it."""
    revives: bool = False
    """Where it may be in play, the dead have no chat and no prediction."""
    review: Callable[[Change, Collection[int]], Iterable[Event]] | None = None
    """For one chosen ahead: brings its hold on the night up to date, given who has just chosen it."""
    gives: tuple["Trait", ...] = ()
    """The traits that it can put on a player."""

    @property
    def key(self) -> str:
        return self.wording or self.id

    @property
    def group(self) -> str:
        """The same for abilities that exclude each other."""
        return self.slot or self.id

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


# Traits


@dataclass(frozen=True, slots=True)
class Defence:
    rank: int
    """An attack meets the lowest first."""
    notice: Notice
    once: bool = False
    stand_in: Cause | None = None
    """The status's other party dies in the holder's place, of this."""
    holds: Callable[[Resolution, Action], bool] | None = None
    """Whether it stops this attack. Otherwise it stops any."""


@dataclass(frozen=True, slots=True, eq=False)
class Trait:
    """A role's passive, an attribute, or what an ability leaves on a player. A `Status` holds one."""

    id: str
    mark: str = ""
    """Shown to everyone by the holder's name."""
    votes: int = 1
    voids_vote: bool = False
    """The holder's votes show in a tally, and count for nothing."""
    silences: bool = False
    takes_vote: bool = False
    """The holder casts no ballot, and none is waited for."""
    defence: Defence | None = None
    looks_like: str | None = None
    """The role that investigators see."""
    trust: int = 0
    """1 or -1: the other party is a friend or a foe, whom the card names. With a mark, the holder is."""
    noted_with: Option | None = None
    """As a role's passive, it has a line on the card when this option is on."""
    dealt_against: str | None = None
    """The deal rolls a member of this faction as the other party."""

    follows_role: bool = False
    """When two players swap roles it goes with the role, as a role's passives do."""

    grants: tuple[Ability, ...] = ()
    """The holder has these abilities too."""
    stage: Stage | None = None
    resolve: Callable[[Resolution, Player, Status], None] | None = None
    """What it does by itself as that stage of a night begins, whether its holder is alive or not."""
    survives_vote: Callable[[Change, Player], None] | None = None
    """What happens in place of the holder's leaving by a defence vote."""

    confines: bool = False
    """The holder's action is void, and they are cut off from their team."""
    bars: Callable[[Game, Player, Status, Ability], str | None] | None = None
    """The reason why the holder cannot choose this night ability, if there is one."""
    channel: str | None = None
    """At night the holder talks with the other party alone, and their prompt says so."""
    hides_other: bool = False
    """The holder is not told who that is."""
    hears_dead: bool = False
    """At night the holder reads the dead's chat, and writes to it unnamed through the `channel`."""

    dies_with: Callable[[Game, Status, Collection[int]], Cause | None] | None = None
    """What the holder dies of when these players die, if anything."""
    after_deaths: Callable[[Change, Player, Status, Sequence[Death]], Iterable[Event]] | None = None
    """Runs for any holder, alive or dead, after each night, lynch and departure. Gives private news."""
    shares_win: Callable[[Game, Player, str], bool] | None = None
    """Whether the holder also wins, given the winner."""
    favours_evil: bool = False
    """The win that the holder shares is never the town's. Computer players go by this."""
    gives: tuple["Trait", ...] = ()

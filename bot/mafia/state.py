"""A game as plain data. It holds every secret: show players only what the views and events give."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.mafia.options import Mode, OptionValue, Rules
from bot.mafia.roles import ROLES, Attribute, Role, RoleSpec, Verb, Winner

FORMAT_VERSION = 1
MIN_PLAYERS = 4
MAX_PLAYERS = 35
MAX_RELAYED_PEOPLE = 15
"""People in a private or public game, where every line costs a message to each listener."""


def commitment_of(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


@dataclass(frozen=True, slots=True)
class Choice:
    verb: Verb
    target: int | None = None


class PhaseKind(StrEnum):
    LOBBY = auto()
    INTRO = auto()
    NIGHT = auto()
    VOTE = auto()  # open voting, or the first round of a runoff
    NOMINATION = auto()
    DEFENCE = auto()
    VERDICT = auto()
    RUNOFF = auto()
    ENDED = auto()


@dataclass(frozen=True, slots=True)
class Phase:
    kind: PhaseKind
    number: int = 0
    """Day 1 follows night 1. The lobby and the introductions are 0."""
    serial: int = 0
    """Grows with every change of phase, within a day too."""
    deadline: float | None = None
    """In a lobby, the end of the countdown. Face to face there is none."""
    day_ends: float | None = None
    """With trials: the day's own clock, which runs through them."""
    accused: int | None = None
    """Who defends or is judged."""
    finalists: tuple[int, ...] = ()
    """In a runoff, in the order in which they defend."""
    tried: tuple[int, ...] = ()
    accuser: int | None = None
    """Who first nominated the accused."""
    extensions: int = 0
    reminded: bool = False
    overdue: bool = False
    """Time is up and the phase waits for `Timeout`."""

    @property
    def is_day(self) -> bool:
        return self.kind not in (PhaseKind.LOBBY, PhaseKind.NIGHT, PhaseKind.ENDED)

    @property
    def half(self) -> int:
        """Counts nights and days together: night 1 is 1, day 1 is 2, night 2 is 3."""
        return 2 * self.number - (self.kind is PhaseKind.NIGHT)


class Cause(StrEnum):
    """Why someone died. A secret until the ending; the public learns a `Fate`."""

    MAFIA = auto()
    VIGILANTE = auto()
    SERIAL_KILLER = auto()
    GUARDING = auto()
    GUILT = auto()
    HEARTBREAK = auto()
    CASCADE = auto()
    LYNCHED = auto()
    LEFT = auto()
    REMOVED = auto()


@dataclass(frozen=True, slots=True)
class Death:
    player: int
    cause: Cause
    number: int
    at_night: bool


@dataclass(frozen=True, slots=True)
class Finding:
    """What an investigator was told, true or not. The verb says which field holds the answer."""

    night: int
    verb: Verb
    target: int
    suspicious: bool = False
    """CHECK."""
    roles: tuple[Role, ...] = ()
    """INSPECT: the group. UNMASK: the one role."""
    players: tuple[int, ...] = ()
    """WATCH: the visitors. TRACK: whom the target visited. Either may be empty."""


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    """Positive for people, negative for computer players."""
    role: Role = Role.CITIZEN
    dealt: Role = Role.CITIZEN
    attributes: tuple[Attribute, ...] = ()
    uses: int | None = None
    lover: int | None = None
    target: int | None = None
    """An Executioner's."""
    death: Death | None = None
    gone: bool = False
    """Has left or been removed, before or after dying: hears nothing more and is free to play elsewhere."""
    revealed: bool = False
    silenced: bool = False
    vest_spent: bool = False
    rests_on: int | None = None
    """The night on which a Cult Leader may not convert."""
    fulfilled: bool = False
    """A Jester or Executioner who has had their lynch."""
    findings: tuple[Finding, ...] = ()
    prediction: Winner | None = None
    wished: bool = False
    missed: int = 0
    """Nights and days running."""
    missed_on: int = 0
    """The `Phase.half` of the latest, so that a day of several votes counts once."""
    away_until: float | None = None

    @property
    def alive(self) -> bool:
        return self.death is None

    @property
    def computer(self) -> bool:
        return self.id < 0

    @property
    def idle(self) -> bool:
        """Has missed two phases running, and is not waited for."""
        return self.missed >= 2

    @property
    def spec(self) -> RoleSpec:
        return ROLES[self.role]

    @property
    def weight(self) -> int:
        return 2 if self.revealed or Attribute.DOUBLE_VOTE in self.attributes else 1


@dataclass(frozen=True, slots=True)
class Lineup:
    """The host's choice of roles. Pass it to `new_game` to keep it for a rematch."""

    roles: tuple[Role, ...] | None = None
    """All but the Citizens, who fill the other seats. `None` is the preset for the table's size."""
    attributes: tuple[Attribute, ...] = ()


@dataclass(frozen=True, slots=True)
class TieBreak:
    """1d`len(candidates)` came up `face`. Candidates are in seat order, with nobody (`None`) last."""

    number: int
    at_night: bool
    candidates: tuple[int | None, ...]
    face: int

    @property
    def picked(self) -> int | None:
        return self.candidates[self.face - 1]


class Outcome(StrEnum):
    DONE = auto()
    BLOCKED = auto()  # by a blocker, or by being in jail
    UNREACHABLE = auto()  # the target was a prisoner or a captor
    FAILED = auto()  # an attack that the target survived; a conversion or kidnapping that did not take


@dataclass(frozen=True, slots=True)
class Deed:
    """One night action. The mafia's KILL is the deed of the one who carried it out."""

    actor: int
    role: Role
    verb: Verb
    target: int
    outcome: Outcome = Outcome.DONE


@dataclass(frozen=True, slots=True)
class NightRecord:
    number: int
    deeds: tuple[Deed, ...]
    deaths: tuple[Death, ...]
    tie: TieBreak | None = None


@dataclass(frozen=True, slots=True)
class Judgement:
    """The public record of a trial or of a vote that lynched."""

    number: int
    accused: int
    accuser: int | None
    backers: tuple[int, ...]
    opponents: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Motion:
    """A running vote to remove `target` or, with none, to restart. It lasts until nightfall or dawn."""

    target: int | None
    backers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Ending:
    winner: Winner
    winners: tuple[int, ...]
    co_winners: tuple[int, ...]
    cast: tuple[Player, ...]
    """Everyone by seat, with dealt and final role, attributes, death and prediction."""
    nights: tuple[NightRecord, ...]
    seers: tuple[int, ...]
    """The dead whose prediction was right."""
    proof: str


class Closure(StrEnum):
    """Why a lobby or game stopped without a result."""

    LAPSED = auto()
    RESTARTED = auto()
    ABANDONED = auto()  # every person left
    CHAT_LOST = auto()


@dataclass(slots=True)
class Game:
    """`step` works on a shallow copy, so fields are replaced whole and their values never changed."""

    seed: str
    """In hex."""
    mode: Mode
    options: dict[str, OptionValue]
    """The overrides alone, by `Option`."""
    rules: Rules
    opened_at: float
    lapses_at: float
    version: int = FORMAT_VERSION
    draws: int = 0
    """The seed's counter: the deal, then the tie-breaks."""
    phase: Phase = Phase(PhaseKind.LOBBY)
    players: tuple[Player, ...] = ()
    host: int | None = None
    lineup: Lineup = Lineup()
    offer_at: float | None = None
    """When a public lobby will offer computer players."""
    computers_offered: bool = False
    think_at: float | None = None
    """When the computer players next look at the game."""
    thoughts: int = 0
    """How often they have in this phase."""
    answers: dict[int, tuple[Choice, ...]] = field(default_factory=dict)
    """This phase's choices, oldest first."""
    warrants: dict[int, int | None] = field(default_factory=dict)
    """Whom each captor has named for the coming or present night."""
    motions: tuple[Motion, ...] = ()
    last_loss: int = 0
    """The `Phase.half` of the latest death or conversion."""
    ties: tuple[TieBreak, ...] = ()
    nights: tuple[NightRecord, ...] = ()
    judgements: tuple[Judgement, ...] = ()
    ending: Ending | None = None
    closure: Closure | None = None

    @property
    def commitment(self) -> str:
        return commitment_of(bytes.fromhex(self.seed))

    @property
    def dealt(self) -> bool:
        return self.draws > 0

    @property
    def over(self) -> bool:
        return self.phase.kind is PhaseKind.ENDED

    @property
    def living(self) -> list[Player]:
        return [player for player in self.players if player.death is None]

    @property
    def people(self) -> list[Player]:
        """The people still with the game, alive or dead."""
        return [player for player in self.players if not player.computer and not player.gone]

    def find(self, player: int | None) -> Player | None:
        for seated in self.players:
            if seated.id == player:
                return seated
        return None

    def __getitem__(self, player: int) -> Player:
        if seated := self.find(player):
            return seated
        raise KeyError("no such player")

    def seat(self, player: int) -> int:
        """From 1; fixed from the deal on."""
        return [seated.id for seated in self.players].index(player) + 1

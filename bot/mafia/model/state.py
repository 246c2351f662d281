"""A game as plain data. It holds every secret: show players only what the views and events give.

Roles, abilities, statuses and phases appear here by id. Their declarations belong to the scenario.
"""

import hashlib
from enum import StrEnum, auto

from msgspec import Struct, field

from bot.mafia.model.options import OPTIONS, Option, OptionValue
from bot.mafia.model.statements import Statement, Vote
from bot.mafia.model.ways import WAYS, Mode, Way

DRAW = "draw"
"""The winner of a game that no faction has won."""

Target = int | str
"""A player's id, or a name such as a role's or a faction's."""


def commitment_of(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Rules(Struct, frozen=True):
    """The scenario, the way to play and the options of one game."""

    scenario: str
    revision: int
    mode: Mode
    options: dict[str, OptionValue]
    """What the host has set, by `Option`."""
    defaults: dict[str, OptionValue]
    """The scenario's own."""
    comeback_seconds: int | None = 60
    """How long a player who has gone away may take to return. `None` waits for ever."""
    masks_fast_nights: bool = True
    """Neither a fast night's length nor whom the next day waits for shows who had something to do."""
    fixed: dict[str, OptionValue] = field(default_factory=dict)
    """The scenario needs these, whatever the host has set for other scenarios."""

    @property
    def way(self) -> Way:
        return WAYS[self.mode]

    def __getitem__(self, option: Option) -> OptionValue:
        if option in self.fixed:
            return self.fixed[option]
        return self.options.get(option, self.defaults.get(option, OPTIONS[option].default))


class Choice(Struct, frozen=True):
    ability: str
    targets: tuple[Target, ...] = ()
    """One for each of the ability's targets. None at all is nobody."""

    @property
    def player(self) -> int | None:
        """The first player that it names."""
        for target in self.targets:
            if isinstance(target, int):
                return target
        return None


class Period(StrEnum):
    LOBBY = auto()
    NIGHT = auto()
    DAY = auto()
    ENDED = auto()


class Phase(Struct, frozen=True, omit_defaults=True):
    """The phases of one day hand these fields on, but for `subject`, `deadline` and `overdue`."""

    kind: str
    period: Period
    number: int = 0
    """Day 1 follows night 1. The lobby and the introductions are 0."""
    serial: int = 0
    """Grows with every change of phase, within a day too."""
    deadline: float | None = None
    """In a lobby, the end of the countdown."""
    day_ends: float | None = None
    """The day's own clock, if one runs through its phases."""
    subject: int | None = None
    """Whom the phase is about, such as who defends or is judged."""
    candidates: tuple[int, ...] = ()
    """Those whom a later vote is between."""
    tried: tuple[int, ...] = ()
    accuser: int | None = None
    """Who first nominated the subject."""
    extensions: int = 0
    reminded: bool = False
    overdue: bool = False
    """Time is up and the phase waits for `Timeout`."""

    @property
    def is_day(self) -> bool:
        return self.period is Period.DAY

    @property
    def is_night(self) -> bool:
        return self.period is Period.NIGHT

    @property
    def half(self) -> int:
        """Counts nights and days together: night 1 is 1, day 1 is 2, night 2 is 3."""
        return 2 * self.number - (self.period is Period.NIGHT)


class AgendaItem(Struct, frozen=True, omit_defaults=True):
    """A phase that is still to come."""

    kind: str
    subject: int | None = None


class Status(Struct, frozen=True, omit_defaults=True):
    """A trait that a player has now, from their role, an attribute or an ability."""

    trait: str
    other: int | None = None
    """The other party: a lover, a captor, a guard."""
    until: int | None = None
    """The last `Phase.half` in which it holds."""


class Fate(StrEnum):
    """What everyone is told of a death."""

    KILLED = auto()  # in the night, by whomever
    LYNCHED = auto()
    SHOT = auto()  # by day, in front of everyone
    SLAUGHTERED = auto()  # the mafia named their role
    HEARTBREAK = auto()
    STARVED = auto()
    PROVED_DEAD = auto()  # no world is left in which they live
    FOLLOWED = auto()  # died because another did
    LEFT = auto()
    REMOVED = auto()


class Death(Struct, frozen=True):
    player: int
    cause: str
    """A secret until the ending."""
    fate: Fate
    number: int
    at_night: bool


class Finding(Struct, frozen=True, omit_defaults=True):
    """What an investigator was told, true or not, of the player whom they chose."""

    night: int
    ability: str
    target: int
    wording: str
    """The sentence that tells it."""
    suspicious: bool | None = None
    roles: tuple[str, ...] = ()
    players: tuple[int, ...] = ()
    count: int | None = None
    """How many of `players` look suspicious."""
    other_role: str | None = None
    """One that the sentence names besides the target's."""


class Player(Struct, frozen=True, omit_defaults=True):
    id: int
    """Positive for people, negative for computer players."""
    role: str = ""
    dealt: str = ""
    shown: str | None = None
    """The role that everyone has been shown while they lived. They may have changed it since."""
    attributes: tuple[str, ...] = ()
    """As dealt. Those that still work are among the statuses."""
    statuses: tuple[Status, ...] = ()
    uses: dict[str, int] = field(default_factory=dict)
    """What is left of each limited ability."""
    death: Death | None = None
    killer: str | None = None
    """The role of the player who caused that death, if one did."""
    gone: bool = False
    """Has left or been removed, before or after dying: hears nothing more and is free to play elsewhere."""
    findings: tuple[Finding, ...] = ()
    prediction: str | None = None
    wished: bool = False
    missed: int = 0
    """Nights and days running."""
    missed_on: int = 0
    """The `Phase.half` of the latest, so that a day of several votes counts once."""
    days_missed: int = 0
    """Days running without a vote. Unlike `missed`, everyone could count these."""
    stand_in: bool = False
    """A computer player has the seat until its person is back."""
    away_until: float | None = None

    @property
    def alive(self) -> bool:
        return self.death is None

    @property
    def computer(self) -> bool:
        return self.id < 0

    @property
    def automatic(self) -> bool:
        """A computer player makes this seat's choices."""
        return self.id < 0 or self.stand_in

    @property
    def absent(self) -> bool:
        return self.days_missed >= 2

    @property
    def idle(self) -> bool:
        """Has missed two phases running, and is not waited for."""
        return self.missed >= 2


class Lineup(Struct, frozen=True):
    """The host's choice of roles. Pass it to `new_game` to keep it for a rematch."""

    roles: tuple[str, ...] | None = None
    """All but the plain role that fills the other seats. `None` is the preset for the table's size."""
    attributes: tuple[str, ...] = ()
    pinned: tuple[tuple[str, int], ...] = ()
    """Roles whose counts the host has set, in place of those in `roles` or the preset."""


class RollKind(StrEnum):
    MIX = auto()  # one of the roles in `items` goes into the deck
    SHUFFLE = auto()  # `items` are the deck
    BY_HAND = auto()  # nothing is rolled: `items` are the real cards that a moderator dealt, by seat
    HANDOUT = auto()  # `number` players get the attribute
    PICK = auto()  # one of the seats in `items`, for the seat `number`
    ROLE = auto()  # the role of the seat `number`: `items` are roles, each followed by its weight
    TIE = auto()  # one of the seats in `items`, 0 for nobody, in the night or day `number`


class Roll(Struct, frozen=True, omit_defaults=True):
    """What the seed was asked for. A proof lists these, so that they can be rolled again."""

    kind: RollKind
    name: str
    items: tuple[int | str, ...] = ()
    number: int = 0


class TieBreak(Struct, frozen=True):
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
    BLOCKED = auto()
    UNREACHABLE = auto()
    FAILED = auto()  # it reached its target and did not take, like an attack that was survived


class Deed(Struct, frozen=True):
    """One night action. A team's is the deed of the one who carried it out."""

    actor: int
    role: str
    ability: str
    aimed: tuple[Target, ...]
    reached: tuple[Target, ...]
    outcome: Outcome


class NightRecord(Struct, frozen=True, omit_defaults=True):
    number: int
    deeds: tuple[Deed, ...]
    deaths: tuple[Death, ...]
    ties: tuple[TieBreak, ...] = ()
    revived: tuple[int, ...] = ()


class Judgement(Struct, frozen=True):
    """The public record of a trial or of a vote that lynched."""

    number: int
    accused: int
    accuser: int | None
    backers: tuple[int, ...]
    opponents: tuple[int, ...]


class ProtocolLine(Struct, frozen=True):
    """One fact of a game's protocol. A secret until the ending."""

    half: int
    """The `Phase.half` in which it happened."""
    wording: str
    about: tuple[int, ...] = ()
    by: tuple[int, ...] = ()
    number: int = 0
    hands: tuple[int, ...] = ()
    """Those who voted or shot this way, where that is known."""


class Motion(Struct, frozen=True):
    """A running vote to remove `target` or, with none, to restart. It lasts until nightfall or dawn."""

    target: int | None
    backers: tuple[int, ...]


class Ending(Struct, frozen=True):
    winner: str
    """A faction, or `DRAW`."""
    winners: tuple[int, ...]
    co_winners: tuple[int, ...]
    cast: tuple[Player, ...]
    """Everyone by seat, with dealt and final role, attributes, death and prediction."""
    nights: tuple[NightRecord, ...]
    seers: tuple[int, ...]
    """The dead whose prediction was right."""
    proof: str
    protocol: tuple[ProtocolLine, ...] = ()
    """Where a scenario keeps one, it takes the place of the nights' records."""


class Closure(StrEnum):
    """Why a lobby or game stopped without a result."""

    LAPSED = auto()
    RESTARTED = auto()
    STOPPED = auto()
    ABANDONED = auto()  # every person left
    CHAT_LOST = auto()


class Game(Struct, omit_defaults=True):
    """`step` works on a shallow copy, so fields are replaced whole and their values never changed."""

    seed: str
    """In hex."""
    rules: Rules
    opened_at: float
    lapses_at: float
    phase: Phase = Phase(Period.LOBBY.value, Period.LOBBY)
    agenda: tuple[AgendaItem, ...] = ()
    """The phases to come. When it runs out, the scenario's cycle begins again."""
    players: tuple[Player, ...] = ()
    host: int | None = None
    lineup: Lineup = Lineup()
    other_lineups: dict[str, Lineup] = field(default_factory=dict)
    """Those of the scenarios that the lobby has switched from."""
    offer_at: float | None = None
    """When a lobby that starts itself will offer computer players."""
    computers_offered: bool = False
    held_until: float | None = None
    """The phase does not end early before this. It is a secret, so that an end says little."""
    think_at: float | None = None
    """When the computer players next look at the game."""
    looks: int = 0
    """How often they have in this phase."""
    answers: dict[int, tuple[Choice, ...]] = field(default_factory=dict)
    """This phase's choices, oldest first."""
    plans: dict[int, Choice] = field(default_factory=dict)
    """Choices made ahead, for the coming or present night."""
    motions: tuple[Motion, ...] = ()
    counted_on: dict[int, int] = field(default_factory=dict)
    """For each person, the latest day that has been counted as missed or as not missed."""
    memory: dict[str, tuple[Target, ...]] = field(default_factory=dict)
    """What phases and abilities keep beyond one phase, by name."""
    last_loss: int = 0
    """The `Phase.half` of the latest death or conversion."""
    rolls: tuple[Roll, ...] = ()
    draws: int = 0
    """The seed's counter after those rolls."""
    nights: tuple[NightRecord, ...] = ()
    judgements: tuple[Judgement, ...] = ()
    protocol: tuple[ProtocolLine, ...] = ()
    statements: tuple[Statement, ...] = ()
    votes: tuple[Vote, ...] = ()
    """Both are public, and oldest first."""
    ending: Ending | None = None
    closure: Closure | None = None

    @property
    def commitment(self) -> str:
        return commitment_of(bytes.fromhex(self.seed))

    @property
    def dealt(self) -> bool:
        return self.draws > 0 or bool(self.rolls)

    @property
    def over(self) -> bool:
        return self.phase.period is Period.ENDED

    @property
    def living(self) -> list[Player]:
        return [player for player in self.players if player.death is None]

    @property
    def active(self) -> list[Player]:
        """The living, and the phase's subject even if dead."""
        return [player for player in self.players if player.death is None or player.id == self.phase.subject]

    @property
    def people(self) -> list[Player]:
        """The people still with the game, alive or dead."""
        return [player for player in self.players if player.id > 0 and not player.gone]

    def find(self, player: Target | None) -> Player | None:
        for seated in self.players:
            if seated.id == player:
                return seated
        return None

    def __getitem__(self, player: Target) -> Player:
        if seated := self.find(player):
            return seated
        raise KeyError("no such player")

    def seat(self, player: int) -> int:
        """From 1; fixed from the deal on."""
        return [seated.id for seated in self.players].index(player) + 1

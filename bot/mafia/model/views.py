"""What the public, each seat and a moderator may know, as data. `engine/views.py` fills these in."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from bot.mafia.model.abilities import Ability, Trait
from bot.mafia.model.events import Event
from bot.mafia.model.facts import Announcement, Card, Count, Obituary, Poll
from bot.mafia.model.refusals import Refused
from bot.mafia.model.scenario import Circle, Faction, Role, Scenario, Seating, scenario_of
from bot.mafia.model.state import (
    Choice,
    Closure,
    Ending,
    Finding,
    Judgement,
    NightRecord,
    Period,
    Phase,
    Player,
    Rules,
    Status,
    Target,
)
from bot.mafia.model.statements import Statement, Vote
from bot.mafia.model.ways import Mode


class Offer(Struct, frozen=True):
    """An ability that can be used now."""

    ability: Ability
    options: tuple[tuple[Target, ...], ...]
    """For each of its targets, what may be picked. Players are by seat."""

    def next_options(self, picked: tuple[Target, ...]) -> list[Target]:
        """What may follow the targets picked so far."""
        return [option for option in self.options[len(picked)] if option not in picked]

    def may_stop_at(self, picked: tuple[Target, ...]) -> bool:
        """Whether these targets make a whole choice."""
        return min(self.ability.fewest or len(self.options), len(self.options)) <= len(picked)

    def begins_with(self, choice: Choice) -> bool:
        """Whether this is its ability with some, and not all, of its targets."""
        picked = choice.targets
        return (
            choice.ability == self.ability.id
            and len(picked) < len(self.options)
            and all(target in self.next_options(picked[:place]) for place, target in enumerate(picked))
        )

    def choices(self) -> Iterator[Choice]:
        """Every whole choice, with nobody last."""
        for length in range(len(self.options), -1, -1):
            for targets in product(*self.options[:length]):
                if len(set(targets)) == len(targets) and self.may_stop_at(targets):
                    yield Choice(self.ability.id, targets)
        if self.options and self.ability.nobody:
            yield Choice(self.ability.id)


class PublicSeat(Struct, frozen=True):
    id: int
    seat: int
    obituary: Obituary | None
    """`None` for the living."""
    died_on: int | None
    """The number of the night or day."""
    marks: tuple[Trait, ...]
    away_until: float | None
    gone: bool
    shown: str | None
    """The role that everyone has been shown while they lived."""
    absent: bool = False
    """Has missed the vote two days running, and has not been back since."""
    stand_in: bool = False
    may_wish: bool = False

    @property
    def alive(self) -> bool:
        return self.obituary is None

    @property
    def computer(self) -> bool:
        return self.id < 0


class PublicView(Struct, frozen=True):
    rules: Rules
    phase: Phase
    commitment: str
    host: int | None
    seats: tuple[PublicSeat, ...]
    living: tuple[int, ...]
    computers_offered: bool
    ending: Ending | None
    closure: Closure | None
    judgements: tuple[Judgement, ...]
    setup: Announcement | None
    """From the deal on."""
    statements: tuple[Statement, ...] = ()
    votes: tuple[Vote, ...] = ()
    ballots: tuple[Offer, ...] = ()
    """What any of the living may do in public, or what a moderator may record."""
    tally: tuple[Count, ...] = ()
    """The day's votes, nominations and skips, or verdicts, most first. Empty at night."""
    yet_to_vote: tuple[int, ...] = ()
    """Empty at night."""
    votes_missing: int = 0
    """In place of `yet_to_vote` with SECRET-VOTE, where a name that leaves it would show its vote."""
    floor: int | None = None
    """Who alone may speak."""
    captions: tuple[str, ...] = ()
    figures: dict[str, int] = {}
    hint: str | None = None
    sealed: bool = False
    """This phase's ballots are cast unseen."""

    @property
    def scenario(self) -> Scenario:
        return scenario_of(self.rules)

    @property
    def mode(self) -> Mode:
        return self.rules.mode

    @property
    def over(self) -> bool:
        return self.phase.period is Period.ENDED

    @property
    def people(self) -> list[int]:
        """The people still with the game, alive or dead."""
        return [seat.id for seat in self.seats if seat.id > 0 and not seat.gone]

    def find(self, player: int | None) -> PublicSeat | None:
        for seat in self.seats:
            if seat.id == player:
                return seat
        return None

    def __getitem__(self, player: int) -> PublicSeat:
        if seat := self.find(player):
            return seat
        raise KeyError("no such player")


class SeatView(Struct, frozen=True):
    player: int
    alive: bool
    card: Card
    findings: tuple[Finding, ...]
    offers: tuple[Offer, ...]
    chosen: tuple[Choice, ...]
    team_tally: tuple[Count, ...] | None
    """Tonight's votes on a shared ability. `None` for a seat that has no part in one."""
    cell: Status | None
    """The status that shuts this seat in with another tonight, as captor or prisoner."""
    may_wish: bool
    may_return: bool
    """It is out, in a game whose set-up can bring it back."""
    prediction: str | None


class Call(Struct, frozen=True):
    """One waking. A role that was dealt twice is called twice, in seat order."""

    called: Role | Faction | Circle
    awake: tuple[int, ...]
    """Who opens their eyes: nobody if they are dead or converted, and the call is made all the same."""
    abilities: tuple[Ability, ...]
    """What to ask for, either/or. Empty when they only meet."""
    actor: int | None
    """Whose `Act` records the answer; `None` if there is none to record."""
    decoy: bool = False
    """Its role was not dealt. It is made because the table does not know that."""
    by_name: bool = False
    """The player is called, and not the role, since everyone has it."""


class ModeratorView(Struct, frozen=True):
    cast: tuple[Player, ...]
    last_night: NightRecord | None
    double_votes: tuple[int, ...]
    void_votes: tuple[int, ...]
    """Those whose hands are not to be counted, which they must not learn."""
    speakers: dict[int, int]
    """In turn, each with their seconds."""
    silenced: tuple[int, ...]
    poll: Poll | None
    secret_choosers: tuple[int, ...] | None
    """Who is woken for a ruling that is made with all eyes closed. `None` in any other phase."""
    calls: tuple[Call, ...]
    """Tonight's. What is said in them depends only on the announced set-up and the night's number."""
    signals: tuple[Event, ...]
    """What to signal before dawn, if the night ended now: findings, notices and changes of role."""


class Setup(Struct, frozen=True):
    """What a lobby would be dealt."""

    counts: dict[str, int]
    """All the roles present. For a preset, each seat's first role: where editing starts."""
    preset: bool
    pinned: tuple[str, ...]
    """The roles whose counts the host has set."""
    seatings: tuple[Seating, ...]
    """One for each seat that is not left to the plain role."""
    attributes: tuple[str, ...]
    fault: Refused | None
    """Why it cannot be played: what `Start` would raise."""

"""A fight's turn order as it goes on: whose turn it is, hit points, and who may change what."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from bot.dice.chance import Draw, system_draw
from bot.dice.combatant_details import HitPoints
from bot.dice.limits import MAX_COMBATANTS
from bot.dice.names import find_name, name_key, unused_name


class Reason(StrEnum):
    NO_FIGHT = auto()
    FIGHT_OVER = auto()
    TURN_OVER = auto()
    NOT_AUTHOR = auto()
    NOT_MAKER = auto()
    NOT_OWN = auto()
    NOT_OWN_TURN = auto()
    ONE_EACH = auto()
    NO_ENTRY = auto()
    UNKNOWN_NAME = auto()
    SEVERAL_NAMES = auto()
    GONE = auto()
    FULL = auto()
    EMPTY = auto()
    AT_START = auto()


class TrackerError(Exception):
    """Its text is the reason alone, so a traceback holds no name."""

    def __init__(self, reason: Reason, *names: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.names = names


class Person(NamedTuple):
    id: int
    names: tuple[str, ...]
    """What others may have called them in a list. The first is for a new entry."""
    username: str | None = None
    is_admin: bool = False


@dataclass
class Fighter:
    name: str
    initiative: float
    hit_points: HitPoints | None = None
    username: str | None = None
    """Its player's, in lower case, where the list gave one."""
    player: int | None = None
    number: int = 0
    """Unlike its place or name, this is never another fighter's."""

    @property
    def has_player(self) -> bool:
        return bool(self.player or self.username)

    @property
    def is_fallen_monster(self) -> bool:
        """A player's character at zero still has turns, for death saves."""
        return self.is_down and not self.has_player

    @property
    def is_down(self) -> bool:
        return self.hit_points is not None and self.hit_points.most is not None and self.hit_points.left == 0


@dataclass
class Tracker:
    maker: int
    fighters: list[Fighter] = field(default_factory=list)
    round: int = 1
    place: int = 0
    """Of the fighter whose turn it is."""
    turns: int = 0
    """How often the turn has moved. Until it has, it belongs to whoever is on top."""
    last_number: int = 0

    @property
    def current(self) -> Fighter | None:
        return self.fighters[self.place] if self.fighters else None

    @property
    def following(self) -> Fighter | None:
        return self.fighters[(self.place + 1) % len(self.fighters)] if self.fighters[1:] else None

    @property
    def names(self) -> list[str]:
        return [fighter.name for fighter in self.fighters]

    def is_run_by(self, person: Person) -> bool:
        return person.is_admin or person.id == self.maker

    def check_run_by(self, person: Person) -> None:
        if not self.is_run_by(person):
            raise TrackerError(Reason.NOT_MAKER)

    def recognise(self, person: Person) -> None:
        """Gives a person the entries listed with their username, or else the one listed under their name."""
        free = [fighter for fighter in self.fighters if fighter.player is None]
        own = [fighter for fighter in free if person.username and fighter.username == person.username.lower()]
        if not own and not self.entries_of(person):
            keys = set(map(name_key, person.names))
            own = [fighter for fighter in free if not fighter.username and name_key(fighter.name) in keys][:1]
        for fighter in own:
            fighter.player = person.id

    def entries_of(self, person: Person) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.player == person.id]

    def find(self, name: str, person: Person) -> Fighter:
        """The fighter that this person names and may change. With no name, their own."""
        found = (
            [self.fighters[index] for index in find_name(name, self.names)]
            if name
            else self.entries_of(person)
        )
        if not found:
            raise TrackerError(Reason.UNKNOWN_NAME if name else Reason.NO_ENTRY, name)
        if found[1:]:
            raise TrackerError(Reason.SEVERAL_NAMES, *sorted(fighter.name for fighter in found))
        self._check_may_change(found[0], person, Reason.NOT_OWN)
        return found[0]

    def find_number(self, number: int, person: Person) -> Fighter:
        fighter = next((fighter for fighter in self.fighters if fighter.number == number), None)
        if fighter is None:
            raise TrackerError(Reason.GONE)
        self._check_may_change(fighter, person, Reason.NOT_OWN)
        return fighter

    def start(self, fighters: list[Fighter]) -> None:
        """Takes an order whose ties are already settled."""
        for fighter in fighters:
            self.fighters.append(self._admitted(fighter))

    def add(self, fighters: list[Fighter], person: Person, draw: Draw = system_draw) -> None:
        """Whoever does not run the fight adds one entry, which is theirs."""
        if not self.is_run_by(person):
            self.join(fighters, person, draw)
            return
        for fighter in fighters:
            self._insert(self._admitted(fighter), draw)

    def join(self, fighters: list[Fighter], person: Person, draw: Draw = system_draw) -> None:
        if len(fighters) != 1 or self.entries_of(person):
            raise TrackerError(Reason.ONE_EACH)
        fighters[0].player, fighters[0].username = person.id, None
        self._insert(self._admitted(fighters[0]), draw)

    def claim(self, fighter: Fighter, person: Person) -> None:
        """A player takes the character that was listed for them, in place of an entry in their own name.

        One with hit points may be the maker's monster, and is theirs to give.
        """
        if (fighter.has_player or fighter.hit_points) and not self.is_run_by(person):
            raise TrackerError(Reason.NOT_OWN, fighter.name)
        for own in self.entries_of(person):
            if name_key(own.name) not in map(name_key, person.names):
                raise TrackerError(Reason.ONE_EACH)
            self.remove(own)
        fighter.player, fighter.username = person.id, None

    def move(self, fighter: Fighter, initiative: float, draw: Draw = system_draw) -> None:
        """One that moves during its own turn has delayed it, and the turn passes."""
        index = self.fighters.index(fighter)
        above, below = self.fighters[:index], self.fighters[index + 1 :]
        fighter.initiative = initiative
        if any(other.initiative < initiative for other in above) or any(
            other.initiative > initiative for other in below
        ):
            self.remove(fighter)
            self._insert(fighter, draw)

    def remove(self, fighter: Fighter) -> None:
        index = self.fighters.index(fighter)
        del self.fighters[index]
        if index < self.place:
            self.place -= 1
        elif index == self.place and self.turns:
            self._step(0)

    def next_turn(self, person: Person, only_from: int | None = None) -> None:
        """`only_from` is the value of `turns` that the person saw, so that two people end one turn once."""
        if self.current is None:
            raise TrackerError(Reason.EMPTY)
        if only_from not in (None, self.turns):
            raise TrackerError(Reason.TURN_OVER, self.current.name)
        self._check_may_change(self.current, person, Reason.NOT_OWN_TURN)
        self._step(1)

    def previous_turn(self, person: Person) -> None:
        self.check_run_by(person)
        if not self.fighters or (self.round, self.place) == (1, 0):
            raise TrackerError(Reason.AT_START)
        self._step(-1)

    def _step(self, places: int) -> None:
        rounds, self.place = divmod(self.place + places, len(self.fighters) or 1)
        self.round += rounds
        self.turns += 1

    def _admitted(self, fighter: Fighter) -> Fighter:
        if len(self.fighters) == MAX_COMBATANTS:
            raise TrackerError(Reason.FULL)
        self.last_number += 1
        fighter.name, fighter.number = unused_name(fighter.name, self.names), self.last_number
        return fighter

    def _insert(self, fighter: Fighter, draw: Draw) -> None:
        """Any place among its equals is as likely as another, as after a roll-off."""
        index = sum(other.initiative > fighter.initiative for other in self.fighters)
        if equals := sum(other.initiative == fighter.initiative for other in self.fighters):
            index += draw(equals + 1) - 1
        if self.turns and self.fighters and index <= self.place:
            self.place += 1
        self.fighters.insert(index, fighter)

    def _check_may_change(self, fighter: Fighter, person: Person, otherwise: Reason) -> None:
        if fighter.player != person.id and not self.is_run_by(person):
            raise TrackerError(otherwise, fighter.name)

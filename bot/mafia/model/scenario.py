"""The declarations of factions, roles and scenarios, and the register of scenarios."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from bot.mafia.model.abilities import Ability, Cause, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.facts import Chance
from bot.mafia.model.options import Option, OptionValue
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.state import Game, Player, Rules
from bot.mafia.model.ways import MAX_PLAYERS, MIN_PLAYERS


@dataclass(frozen=True, slots=True, eq=False)
class Faction:
    id: str
    side: str
    """The heading under which its roles are listed and announced."""
    contends: bool = True
    """It can win a game. The roles of one that cannot may only share a win."""
    hostile: bool = False
    """The town must be rid of it."""
    suspicious: bool = False
    """How its roles look to a check, unless they say otherwise."""
    team: bool = False
    """Its members know each other, and talk at night."""
    talks_until: int | None = None
    """The last night on which they talk, if there is one."""
    abilities: tuple[Ability, ...] = ()
    """Shared by its members, who vote on each that has a `team_vote` and use any other alone."""
    told_as: str | None = None
    """Whose tellings and picture its win gets, if it has none under its own id."""
    to_the_last: Option | None = None
    """With this option it wins only when everyone else is dead."""

    @property
    def neutral(self) -> bool:
        """Each of its roles has a goal of its own."""
        return self.side == "neutral"


@dataclass(frozen=True, slots=True)
class Circle:
    """Roles that know each other without being a faction."""

    id: str
    shown_as: str | None = None
    """The role that each takes the others for, if not their true one."""
    talks: bool = False
    """They talk at night, and a moderator wakes them together."""


@dataclass(frozen=True, slots=True)
class Needs:
    """A role that must be dealt with another, and the reason for refusing a set-up without it."""

    role: str
    reason: str


Objection = Callable[[Rules, Sequence["Role"]], str | None]
"""Gives the reason why these roles cannot be played, if there is one."""


@dataclass(frozen=True, slots=True, eq=False)
class Role:
    id: str
    """Unique within its scenario."""
    emoji: str
    faction: Faction
    abilities: tuple[Ability, ...] = ()
    passives: tuple[Trait, ...] = ()
    suspicious: bool | None = None
    circle: Circle | None = None
    apart: bool = False
    """Knows its team, but has no part in its talk or its vote while another member lives."""
    unique: bool = False
    """At most one in a set-up."""
    only_if: tuple[Option, OptionValue] | None = None
    """A preset deals it only with this setting."""
    needs: Needs | None = None
    objection: Objection | None = None
    """Asked of any set-up that has this role."""
    believes: str | None = None
    """The role that its holder is told they have, and is woken as."""
    wording: str | None = None
    """Its name in the catalogues, if another scenario has a different role of the same id."""
    talks: bool = False
    """Its description speaks of secret talk, and has a second version for where there is none."""

    @property
    def key(self) -> str:
        return self.wording or self.id

    def is_dealt_by(self, rules: Rules) -> bool:
        """Whether a preset that lists it gives it with these options."""
        return self.only_if is None or rules[self.only_if[0]] == self.only_if[1]

    @property
    def looks_suspicious(self) -> bool:
        return self.faction.suspicious if self.suspicious is None else self.suspicious

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


@dataclass(frozen=True, slots=True)
class Attribute:
    """A trait that the host may have dealt on top of the roles. Two holders are each other's other party."""

    trait: Trait
    holders: int = 1


@dataclass(frozen=True, slots=True)
class Census:
    """Who is alive, for deciding who has won. Before the deal, who would be."""

    game: Game
    alive: int
    factions: Counter[Faction]
    """Those that contend."""


@dataclass(frozen=True)
class Undealt:
    """The rules of a game in which a player's role is fixed only when they die, or the game ends."""

    role: Role
    """What everyone is until then."""

    def begin(self, change: Change) -> None:
        raise NotImplementedError

    def fix_dead(self, change: Change, dying: Mapping[int, Cause]) -> dict[int, Cause]:
        """Fixes the roles of the dying. Returns them, and whoever else turns out to be dead."""
        raise NotImplementedError

    def fix_all(self, change: Change) -> None:
        raise NotImplementedError

    def chance(self, game: Game, player: Player) -> Chance:
        raise NotImplementedError


Seating = tuple[Role, ...]
"""The roles that the roller may put in one seat."""
Victory = Callable[[Census], str | None]
"""Gives the winner, if its rule holds."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Scenario:
    id: str
    revision: int = 1
    """Raise it when games saved from now on would be misread by the code before."""
    known_in: tuple[str, ...] = ()
    """The languages whose speakers play it most. They are offered it first."""
    sizes: range = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    roles: tuple[Role, ...]
    """In the order in which they are listed. The first fills the seats that are left."""
    attributes: tuple[Attribute, ...] = ()
    groups: tuple[tuple[Role, ...], ...] = ()
    """The roles that an inspection cannot tell apart."""
    preset: Callable[[int], Sequence[Seating]]
    """For this many players."""
    mix: Callable[[Rules, Sequence[Role], Seating], Seating] | None = None
    """Narrows a seat's roles, given those rolled so far. With it, the proof covers the preset's rolls."""
    objection: Objection | None = None
    counted_roles: tuple[Role, Role, Role] | None = None
    """The mafioso, doctor and detective that a `Start` with numbers deals."""
    undealt: Undealt | None = None
    """With this the preset is not dealt, and cannot be edited."""
    defaults: Mapping[Option, OptionValue] = field(default_factory=dict)
    fixed: Mapping[Option, OptionValue] = field(default_factory=dict)
    """The options that a host cannot change."""

    opening: tuple[PhaseRules, ...] = ()
    cycle: tuple[PhaseRules, ...]
    interruptions: tuple[PhaseRules, ...] = ()
    """The phases that abilities and traits may put on the agenda."""
    before_lynch: PhaseRules | None = None
    """One of the interruptions. Unless it is void, a lynch waits for it to call `end_day` again."""
    wake_order: tuple[Role | Faction | Circle, ...]
    """A moderator's calls. A faction's call also asks for the abilities of members with none of their own."""
    first_night: tuple[Ability, ...] | None = None
    """Where the first night is for introductions: the only abilities that work in it."""
    for_the_dead: tuple[Ability, ...] = ()
    allows_claims: bool = True
    """Players may say which role they have, and what it has found."""
    numbered: bool = False
    """Its players speak of each other by seat, so every name is shown with its number."""
    tells_survivors: bool = False
    """Those who survive an attack are told."""
    tells_victims: bool = False
    """Those who die in a night still get its findings."""

    victory: tuple[Victory, ...]
    """The first that holds."""
    stalemate: Victory
    """Asked as each night and day ends."""

    @cached_property
    def role(self) -> Mapping[str, Role]:
        return {role.id: role for role in self.roles}

    @cached_property
    def factions(self) -> tuple[Faction, ...]:
        return tuple(dict.fromkeys(role.faction for role in self.roles))

    @cached_property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(faction.side for faction in self.factions))

    @cached_property
    def phase(self) -> Mapping[str, PhaseRules]:
        first = (*self.opening, *self.cycle, *self.interruptions)
        return {phase.id: phase for listed in first for phase in (*listed.leads_to(), listed)}

    @cached_property
    def abilities_of(self) -> Mapping[str, tuple[Ability, ...]]:
        """By role: its faction's, then its own."""
        return {role.id: (*role.faction.abilities, *role.abilities) for role in self.roles}

    @cached_property
    def ability(self) -> Mapping[str, Ability]:
        """Where roles have variants of one ability, any of them."""
        granted = (ability for trait in self.trait.values() for ability in trait.grants)
        return {ability.id: ability for ability in (*granted, *self._abilities())}

    @cached_property
    def trait(self) -> Mapping[str, Trait]:
        passives = (trait for role in self.roles for trait in role.passives)
        given = (trait for ability in self._abilities() for trait in ability.gives)
        dealt = (attribute.trait for attribute in self.attributes)
        return {trait.id: trait for trait in _with_given([*passives, *given, *dealt])}

    def _abilities(self) -> Iterator[Ability]:
        for phase in self.phase.values():
            yield from (*phase.rulings, *phase.in_turn, *phase.abilities)
        for abilities in self.abilities_of.values():
            yield from abilities
        yield from self.for_the_dead


def _with_given(traits: Iterable[Trait]) -> Iterator[Trait]:
    for trait in traits:
        yield trait
        yield from _with_given(trait.gives)


SCENARIOS: dict[str, Scenario] = {}
"""By id, in the order in which they are offered."""


def register(*scenarios: Scenario) -> None:
    SCENARIOS.update({scenario.id: scenario for scenario in scenarios})


def all_roles() -> dict[str, tuple[Scenario, Role]]:
    """By `Role.key`, each with the first scenario that has it."""
    found: dict[str, tuple[Scenario, Role]] = {}
    for scenario in SCENARIOS.values():
        for role in scenario.roles:
            found.setdefault(role.key, (scenario, role))
    return found


def scenario_of(game: Game | Rules) -> Scenario:
    return SCENARIOS[game.rules.scenario if isinstance(game, Game) else game.scenario]


def role_of(game: Game, player: Player) -> Role:
    return SCENARIOS[game.rules.scenario].role[player.role]


def phase_rules(game: Game) -> PhaseRules:
    """For a game that is under way."""
    return SCENARIOS[game.rules.scenario].phase[game.phase.kind]

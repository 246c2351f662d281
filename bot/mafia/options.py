"""What a host can set, declared as data, and the rules that follow from it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.mafia.refusals import Reason, Refused

OptionValue = int | str


class Mode(StrEnum):
    GROUP = auto()
    PRIVATE = auto()
    PUBLIC = auto()
    TABLE = auto()


class Scenario(StrEnum):
    CLASSIC = auto()
    TOWN = auto()


class Voting(StrEnum):
    OPEN = auto()
    TRIAL = auto()
    RUNOFF = auto()


class Disclosure(StrEnum):
    OPEN = auto()
    SEMI = auto()
    CLOSED = auto()


class Option(StrEnum):
    """The value is the name as typed."""

    SCENARIO = "SCENARIO"
    VOTING = "VOTING"
    REVEAL = "REVEAL"
    SETUP = "SETUP"
    NIGHT_TIME = "NIGHT-TIME"
    DAY_TIME = "DAY-TIME"
    INTRO = "INTRO"
    SHOW_MAFIA = "SHOW-MAFIA"
    MAFIA_STATE = "MAFIA-STATE"
    DEAD_TALK = "DEAD-TALK"
    NIGHT_TALK = "NIGHT-TALK"
    AUTO_TIMEOUT = "AUTO-TIMEOUT"
    FAST_NIGHT = "FAST-NIGHT"
    CASCADE = "CASCADE"
    VOICE = "VOICE"  # 1: voice notes are relayed
    FIRST_CHECK = "FIRST-CHECK"  # 0: the Detective skips night 1


@dataclass(frozen=True, slots=True)
class OptionSpec:
    values: Sequence[OptionValue]
    """A tuple, or a `range` of seconds."""
    default: OptionValue
    town_default: OptionValue | None = None
    """Where the town scenario differs."""
    modes: tuple[Mode, ...] = tuple(Mode)
    """The ways to play in which the option means something, for menus."""


_SWITCH = (0, 1)
_SECONDS = range(30, 901)
_TIMED = (Mode.GROUP, Mode.PRIVATE, Mode.PUBLIC)

OPTIONS: dict[Option, OptionSpec] = {
    Option.SCENARIO: OptionSpec(tuple(map(str, Scenario)), "classic"),
    Option.VOTING: OptionSpec(tuple(map(str, Voting)), "open", "trial"),
    Option.REVEAL: OptionSpec(_SWITCH, 0, 1),
    Option.SETUP: OptionSpec(tuple(map(str, Disclosure)), "open"),
    Option.NIGHT_TIME: OptionSpec(_SECONDS, 180, modes=_TIMED),
    Option.DAY_TIME: OptionSpec(_SECONDS, 360, modes=_TIMED),
    Option.INTRO: OptionSpec(_SWITCH, 0),
    Option.SHOW_MAFIA: OptionSpec(_SWITCH, 0),
    Option.MAFIA_STATE: OptionSpec(_SWITCH, 0),
    Option.DEAD_TALK: OptionSpec(_SWITCH, 0, modes=(Mode.GROUP,)),
    Option.NIGHT_TALK: OptionSpec(_SWITCH, 0, modes=(Mode.GROUP,)),
    Option.AUTO_TIMEOUT: OptionSpec(_SWITCH, 1, modes=_TIMED),
    Option.FAST_NIGHT: OptionSpec(_SWITCH, 0, modes=_TIMED),
    Option.CASCADE: OptionSpec(_SWITCH, 1),
    Option.VOICE: OptionSpec(_SWITCH, 0, modes=(Mode.PRIVATE,)),
    Option.FIRST_CHECK: OptionSpec(_SWITCH, 1, modes=(Mode.TABLE,)),
}


def option_name(typed: str) -> str:
    return typed.upper().replace("_", "-")


def parse_option(name: str, value: OptionValue) -> tuple[Option, OptionValue]:
    """Reads a name and a value as typed, in any case. Refuses with UNKNOWN_OPTION or BAD_VALUE."""
    try:
        option = Option(option_name(name))
    except ValueError:
        raise Refused(Reason.UNKNOWN_OPTION) from None
    value = str(value).lower()
    with suppress(ValueError):
        value = int(value)
    if value not in OPTIONS[option].values:
        raise Refused(Reason.BAD_VALUE)
    return option, value


def option_value(overrides: Mapping[str, OptionValue], option: Option) -> OptionValue:
    """The value in force: the override, or else the default of the scenario in force."""
    spec = OPTIONS[option]
    if spec.town_default is not None and overrides.get(Option.SCENARIO) == Scenario.TOWN:
        return overrides.get(option, spec.town_default)
    return overrides.get(option, spec.default)


@dataclass(frozen=True, slots=True)
class Rules:
    """Every option's value in force, and what else sets the two scenarios apart."""

    scenario: Scenario
    voting: Voting
    reveal: bool
    setup: Disclosure
    night_time: int
    day_time: int
    intro: bool
    show_mafia: bool
    mafia_state: bool
    dead_talk: bool
    night_talk: bool
    auto_timeout: bool
    fast_night: bool
    cascade: bool
    voice: bool
    first_check: bool
    instant_check: bool
    """The Detective is answered at once, not at dawn."""
    notices: bool
    """Those who survive an attack are told."""
    predictions: bool
    comeback: bool
    """A player who goes away has a minute to return, and is then removed."""
    largest_side_wins: bool
    """How a stalemate ends; otherwise it is a draw."""


def rules_for(mode: Mode, overrides: Mapping[str, OptionValue]) -> Rules:
    values = {option: option_value(overrides, option) for option in Option}
    town = values[Option.SCENARIO] == Scenario.TOWN
    return Rules(
        scenario=Scenario(str(values[Option.SCENARIO])),
        voting=Voting(str(values[Option.VOTING])),
        setup=Disclosure(str(values[Option.SETUP])),
        night_time=int(values[Option.NIGHT_TIME]),
        day_time=int(values[Option.DAY_TIME]),
        instant_check=not town and mode is not Mode.TABLE,
        notices=town,
        predictions=town and mode is not Mode.TABLE,
        comeback=town,
        largest_side_wins=town,
        **{
            option.name.lower(): bool(values[option])
            for option in Option
            if OPTIONS[option].values is _SWITCH
        },
    )

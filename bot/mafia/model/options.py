"""What a host can set."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

OptionValue = int | str


class Voting(StrEnum):
    OPEN = auto()
    TRIAL = auto()
    RUNOFF = auto()
    CONFIRM = auto()


class Disclosure(StrEnum):
    OPEN = auto()
    SEMI = auto()
    CLOSED = auto()


class Pace(StrEnum):
    RELAXED = auto()
    BRISK = auto()
    FAST = auto()


class Level(StrEnum):
    BASIC = auto()
    EXPERT = auto()


class Idle(StrEnum):
    WAIT = auto()
    REMOVE = auto()
    COMPUTER = auto()


class LastWords(StrEnum):
    NIGHT = auto()
    ALL = auto()
    NONE = auto()


class Option(StrEnum):
    """The value is the name as typed."""

    SCENARIO = "SCENARIO"
    PACE = "PACE"
    VOTING = "VOTING"
    SECRET_VOTE = "SECRET-VOTE"
    REVEAL = "REVEAL"
    SETUP = "SETUP"
    NIGHT_TIME = "NIGHT-TIME"
    DAY_TIME = "DAY-TIME"
    INTRO = "INTRO"
    SHOW_MAFIA = "SHOW-MAFIA"
    HINTS = "HINTS"  # 1: dawn says which kind of killer came
    PICTURES = "PICTURES"
    MAFIA_STATE = "MAFIA-STATE"
    DEAD_TALK = "DEAD-TALK"
    NIGHT_TALK = "NIGHT-TALK"
    OUTSIDER_TALK = "OUTSIDER-TALK"
    LAST_WORDS = "LAST-WORDS"
    IDLE = "IDLE"
    AUTO_START = "AUTO-START"
    AUTO_TIMEOUT = "AUTO-TIMEOUT"
    FAST_NIGHT = "FAST-NIGHT"
    CASCADE = "CASCADE"
    LEVEL = "LEVEL"  # of the computer players
    VOICE = "VOICE"  # 1: voice notes are relayed
    FIRST_KILL = "FIRST-KILL"  # 0: a team spends night 1 meeting
    SPEECH_TIME = "SPEECH-TIME"  # 0: free talk
    DEFENCE_VOTES = "DEFENCE-VOTES"
    CARDS = "CARDS"
    INDEPENDENT = "INDEPENDENT"
    SECOND_TEAM = "SECOND-TEAM"
    FIRST_CHECK = "FIRST-CHECK"  # 0: the Detective skips night 1


@dataclass(frozen=True, slots=True)
class OptionSpec:
    values: Sequence[OptionValue]
    """A tuple, or a `range` of seconds."""
    default: OptionValue
    """Unless the scenario has its own."""


_SWITCH = (0, 1)
_SECONDS = range(30, 901)

OPTIONS: dict[Option, OptionSpec] = {
    Option.SCENARIO: OptionSpec((), "classic"),  # its values are the scenarios registered
    Option.PACE: OptionSpec(tuple(map(str, Pace)), "relaxed"),
    Option.VOTING: OptionSpec(tuple(map(str, Voting)), "open"),
    Option.SECRET_VOTE: OptionSpec(_SWITCH, 0),
    Option.REVEAL: OptionSpec(_SWITCH, 0),
    Option.SETUP: OptionSpec(tuple(map(str, Disclosure)), "open"),
    Option.NIGHT_TIME: OptionSpec(_SECONDS, 180),
    Option.DAY_TIME: OptionSpec(_SECONDS, 360),
    Option.INTRO: OptionSpec(_SWITCH, 0),
    Option.SHOW_MAFIA: OptionSpec(_SWITCH, 0),
    Option.HINTS: OptionSpec(_SWITCH, 0),
    Option.PICTURES: OptionSpec(_SWITCH, 1),
    Option.MAFIA_STATE: OptionSpec(_SWITCH, 0),
    Option.DEAD_TALK: OptionSpec(_SWITCH, 0),
    Option.NIGHT_TALK: OptionSpec(_SWITCH, 0),
    Option.OUTSIDER_TALK: OptionSpec(_SWITCH, 1),
    Option.LAST_WORDS: OptionSpec(tuple(map(str, LastWords)), "night"),
    Option.IDLE: OptionSpec(tuple(map(str, Idle)), "wait"),
    Option.AUTO_START: OptionSpec(_SWITCH, 1),
    Option.AUTO_TIMEOUT: OptionSpec(_SWITCH, 1),
    Option.FAST_NIGHT: OptionSpec(_SWITCH, 0),
    Option.CASCADE: OptionSpec(_SWITCH, 1),
    Option.LEVEL: OptionSpec(tuple(map(str, Level)), "expert"),
    Option.VOICE: OptionSpec(_SWITCH, 0),
    Option.FIRST_KILL: OptionSpec(_SWITCH, 1),
    Option.SPEECH_TIME: OptionSpec((0, *range(20, 121)), 40),
    Option.DEFENCE_VOTES: OptionSpec(("half", "majority", "low"), "half"),
    Option.CARDS: OptionSpec(_SWITCH, 1),
    Option.INDEPENDENT: OptionSpec(("nostradamus", "jack"), "nostradamus"),
    Option.SECOND_TEAM: OptionSpec(("rivals", "coven"), "rivals"),
    Option.FIRST_CHECK: OptionSpec(_SWITCH, 1),
}

PACES: dict[OptionValue, dict[str, OptionValue]] = {
    Pace.RELAXED: {Option.NIGHT_TIME: 180, Option.DAY_TIME: 360, Option.FAST_NIGHT: 0},
    Pace.BRISK: {Option.NIGHT_TIME: 90, Option.DAY_TIME: 180, Option.FAST_NIGHT: 1},
    Pace.FAST: {Option.NIGHT_TIME: 60, Option.DAY_TIME: 90, Option.FAST_NIGHT: 1},
}


def settings_of(name: str, value: OptionValue) -> dict[str, OptionValue]:
    """All that setting this option sets, itself included."""
    implied = PACES[value] if name == Option.PACE else {}
    return {str(option): setting for option, setting in {name: value, **implied}.items()}


def option_name(typed: str) -> str:
    return typed.upper().replace("_", "-")

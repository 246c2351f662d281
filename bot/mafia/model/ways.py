"""The ways to play. Each is a set of named rules, and the rest of the engine asks only for those."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.mafia.model.options import Option

MIN_PLAYERS = 4
MAX_PLAYERS = 35
MAX_RELAYED_PEOPLE = 15
"""People in a private or public game, where every line costs a message to each listener."""


class Mode(StrEnum):
    GROUP = auto()
    PRIVATE = auto()
    PUBLIC = auto()
    TABLE = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Way:
    unused_options: frozenset[Option]
    """Those that change nothing here, which menus leave out."""
    max_people: int = MAX_PLAYERS
    starts_itself: bool = False
    """There is no host: the lobby counts down, and offers computer players."""
    shared_chat: bool = False
    """Players talk where everyone reads it, so silence is kept by deleting."""

    timed: bool = True
    lapse_seconds: int = 30 * 60

    moderated: bool = False
    """A moderator enters all choices, casts the ballots and ends each phase. Players write nothing."""
    private_line: bool = True
    """A player can be asked and told things at any moment, unseen.

    Without it, all is chosen at night and told just before dawn, and the dead take no further part.
    """
    first_night_meeting: bool = False
    """A team with a shared ability spends the first night meeting, and none of it acts."""
    quiet_nights_decide: bool = True
    """The largest side may be given a game in which nothing happens."""


_SHARED_CHAT = frozenset({Option.DEAD_TALK, Option.NIGHT_TALK, Option.OUTSIDER_TALK})
_OWN_PHONES = frozenset({Option.IDLE, Option.LAST_WORDS, Option.SECRET_VOTE})
_CLOCKS = frozenset({Option.PACE, Option.NIGHT_TIME, Option.DAY_TIME, Option.AUTO_TIMEOUT, Option.FAST_NIGHT})

WAYS = {
    Mode.GROUP: Way(unused_options=frozenset({Option.VOICE, Option.FIRST_CHECK}), shared_chat=True),
    Mode.PRIVATE: Way(unused_options=_SHARED_CHAT | {Option.FIRST_CHECK}, max_people=MAX_RELAYED_PEOPLE),
    Mode.PUBLIC: Way(
        unused_options=_SHARED_CHAT | {Option.VOICE, Option.FIRST_CHECK},
        max_people=MAX_RELAYED_PEOPLE,
        starts_itself=True,
    ),
    Mode.TABLE: Way(
        unused_options=_SHARED_CHAT
        | _CLOCKS
        | _OWN_PHONES
        | {Option.AUTO_START, Option.FIRST_KILL, Option.PICTURES, Option.VOICE},
        timed=False,
        lapse_seconds=12 * 3600,
        moderated=True,
        private_line=False,
        first_night_meeting=True,
        quiet_nights_decide=False,
    ),
}

"""The roles, one declaration each. Enum values are catalogue keys and are kept in saved games."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Side(StrEnum):
    TOWN = auto()
    MAFIA = auto()
    CULT = auto()
    NEUTRAL = auto()


class Winner(StrEnum):
    TOWN = auto()
    MAFIA = auto()
    CULT = auto()
    SERIAL_KILLER = auto()
    DRAW = auto()


class Role(StrEnum):
    """A proof names a role by its place here, so new roles go last."""

    CITIZEN = auto()
    DOCTOR = auto()
    BODYGUARD = auto()
    DETECTIVE = auto()
    INSPECTOR = auto()
    LOOKOUT = auto()
    TRACKER = auto()
    ESCORT = auto()
    JAILOR = auto()
    VIGILANTE = auto()
    MAYOR = auto()
    MASON = auto()
    MILLER = auto()
    MAFIOSO = auto()
    GODFATHER = auto()
    CONSIGLIERE = auto()
    CONSORT = auto()
    FRAMER = auto()
    BLACKMAILER = auto()
    KIDNAPPER = auto()
    INFILTRATOR = auto()
    CULT_LEADER = auto()
    CULTIST = auto()
    SERIAL_KILLER = auto()
    WITCH = auto()
    JESTER = auto()
    EXECUTIONER = auto()
    SURVIVOR = auto()


class Attribute(StrEnum):
    """Dealt on top of the roles: one vest, one pair of lovers, one double vote."""

    BULLETPROOF = auto()
    LOVERS = auto()
    DOUBLE_VOTE = auto()


class Verb(StrEnum):
    """Everything a seat can do. Where a verb takes a target, `None` is nobody."""

    # At night, with a target. KILL is a vote within the mafia; JAIL is also chosen by day.
    KILL = auto()
    HEAL = auto()
    GUARD = auto()
    CHECK = auto()
    INSPECT = auto()
    WATCH = auto()
    TRACK = auto()
    BLOCK = auto()
    JAIL = auto()
    SHOOT = auto()
    UNMASK = auto()
    FRAME = auto()
    BLACKMAIL = auto()
    CONVERT = auto()
    STAB = auto()
    HEX = auto()
    # At night: nothing at all, the mafia's vote included. Offered to everyone.
    SLEEP = auto()
    # By day, with a target. Nominating nobody withdraws a nomination or a wish to skip.
    VOTE = auto()
    NOMINATE = auto()
    # By day, with none. REST ends one's own defence early; REVEAL is the Mayor's.
    SKIP = auto()
    REST = auto()
    GUILTY = auto()
    INNOCENT = auto()
    ABSTAIN = auto()
    REVEAL = auto()
    # For the dead, once.
    PREDICT_TOWN = auto()
    PREDICT_MAFIA = auto()
    PREDICT_CULT = auto()
    PREDICT_SERIAL_KILLER = auto()


PREDICTIONS = {
    Verb.PREDICT_TOWN: Winner.TOWN,
    Verb.PREDICT_MAFIA: Winner.MAFIA,
    Verb.PREDICT_CULT: Winner.CULT,
    Verb.PREDICT_SERIAL_KILLER: Winner.SERIAL_KILLER,
}
INVESTIGATIONS = frozenset({Verb.CHECK, Verb.INSPECT, Verb.UNMASK, Verb.WATCH, Verb.TRACK})


class Group(Enum):
    """What an Inspector learns. Each holds three or four roles of mixed sides."""

    PLAIN = auto()
    ARMED = auto()
    HERBALISTS = auto()
    INQUIRERS = auto()
    PROWLERS = auto()
    DETAINERS = auto()
    JOINERS = auto()
    SHIFTY = auto()


@dataclass(frozen=True, slots=True)
class RoleSpec:
    emoji: str
    side: Side
    group: Group
    verb: Verb | None = None
    """The role's own ability. All mafia have the KILL vote besides."""
    wake: int | None = None
    """Its place in a moderator's night, lowest first; `None` if it is not called singly."""
    uses: int | None = None
    """How often the ability works in a game; `None` is no limit."""
    self_target: bool = False
    suspicious: bool = False
    """How it looks to a Detective."""
    immune: bool = False
    """Survives night attacks."""
    steadfast: bool = False
    """Cannot be converted. No mafia can."""
    unique: bool = False
    """At most one in a set-up."""
    classic: bool = False
    """Also in the classic scenario."""
    wins_alone: Winner | None = None

    @property
    def camp(self) -> Winner | None:
        """Whose victory is this role's own; `None` for the neutrals who can only share one."""
        return _CAMPS.get(self.side, self.wins_alone)


_CAMPS = {Side.TOWN: Winner.TOWN, Side.MAFIA: Winner.MAFIA, Side.CULT: Winner.CULT}

# Where the three teams wake among the roles below.
MASONS_WAKE, MAFIA_WAKE, CULT_WAKE = 20, 30, 40

ROLES: dict[Role, RoleSpec] = {
    Role.CITIZEN: RoleSpec("👤", Side.TOWN, Group.PLAIN, classic=True),
    Role.DOCTOR: RoleSpec("💉", Side.TOWN, Group.HERBALISTS, Verb.HEAL, 61, self_target=True, classic=True),
    Role.BODYGUARD: RoleSpec("🛡", Side.TOWN, Group.ARMED, Verb.GUARD, 62),
    Role.DETECTIVE: RoleSpec("🕵", Side.TOWN, Group.INQUIRERS, Verb.CHECK, 70, classic=True),
    Role.INSPECTOR: RoleSpec("🔎", Side.TOWN, Group.INQUIRERS, Verb.INSPECT, 71),
    Role.LOOKOUT: RoleSpec("🔭", Side.TOWN, Group.PROWLERS, Verb.WATCH, 72, self_target=True),
    Role.TRACKER: RoleSpec("👣", Side.TOWN, Group.PROWLERS, Verb.TRACK, 73),
    Role.ESCORT: RoleSpec("💃", Side.TOWN, Group.DETAINERS, Verb.BLOCK, 60),
    Role.JAILOR: RoleSpec("🔐", Side.TOWN, Group.DETAINERS, Verb.JAIL, 10, uses=3, unique=True),
    Role.VIGILANTE: RoleSpec("🔫", Side.TOWN, Group.ARMED, Verb.SHOOT, 63, uses=2),
    Role.MAYOR: RoleSpec("🎖", Side.TOWN, Group.JOINERS, Verb.REVEAL, unique=True),
    Role.MASON: RoleSpec("🧱", Side.TOWN, Group.JOINERS, steadfast=True),
    Role.MILLER: RoleSpec("🌾", Side.TOWN, Group.SHIFTY, suspicious=True),
    Role.MAFIOSO: RoleSpec("🕴", Side.MAFIA, Group.ARMED, suspicious=True, classic=True),
    Role.GODFATHER: RoleSpec("🎩", Side.MAFIA, Group.PLAIN, unique=True),
    Role.CONSIGLIERE: RoleSpec("💼", Side.MAFIA, Group.INQUIRERS, Verb.UNMASK, 34, suspicious=True),
    Role.CONSORT: RoleSpec("💋", Side.MAFIA, Group.DETAINERS, Verb.BLOCK, 31, suspicious=True),
    Role.FRAMER: RoleSpec("🖼", Side.MAFIA, Group.SHIFTY, Verb.FRAME, 32, suspicious=True),
    Role.BLACKMAILER: RoleSpec("✉️", Side.MAFIA, Group.PROWLERS, Verb.BLACKMAIL, 33, suspicious=True),
    Role.KIDNAPPER: RoleSpec(
        "🚐", Side.MAFIA, Group.DETAINERS, Verb.JAIL, 11, uses=3, suspicious=True, unique=True
    ),
    Role.INFILTRATOR: RoleSpec("🎭", Side.MAFIA, Group.JOINERS, suspicious=True),
    Role.CULT_LEADER: RoleSpec("🔮", Side.CULT, Group.JOINERS, Verb.CONVERT, suspicious=True, unique=True),
    Role.CULTIST: RoleSpec("🕯", Side.CULT, Group.PLAIN),
    Role.SERIAL_KILLER: RoleSpec(
        "🔪",
        Side.NEUTRAL,
        Group.HERBALISTS,
        Verb.STAB,
        50,
        suspicious=True,
        immune=True,
        steadfast=True,
        unique=True,
        wins_alone=Winner.SERIAL_KILLER,
    ),
    Role.WITCH: RoleSpec("🧙", Side.NEUTRAL, Group.HERBALISTS, Verb.HEX, 51, self_target=True),
    Role.JESTER: RoleSpec("🃏", Side.NEUTRAL, Group.SHIFTY),
    Role.EXECUTIONER: RoleSpec("🪓", Side.NEUTRAL, Group.INQUIRERS),
    Role.SURVIVOR: RoleSpec("⛺", Side.NEUTRAL, Group.PLAIN),
}

GROUPS = {group: tuple(role for role, spec in ROLES.items() if spec.group is group) for group in Group}
LODGE = frozenset({Role.MASON, Role.INFILTRATOR})
"""Those whom the Masons take for Masons."""

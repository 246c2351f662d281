"""Why a command was refused."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """The engine's own. A comment names the detail of `Refused` that comes with a reason."""

    # Who, and when
    GAME_OVER = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    NOT_PLAYING = auto()
    NOT_HOST = auto()
    WRONG_MODE = auto()
    WRONG_PHASE = auto()
    DEAD = auto()
    # The lobby
    ALREADY_JOINED = auto()
    FULL = auto()  # number: the limit
    NOT_OFFERED = auto()
    UNKNOWN_OPTION = auto()
    BAD_VALUE = auto()
    NOT_IN_SCENARIO = auto()
    ONLY_ONE = auto()  # role
    # A set-up that cannot be played
    TOO_FEW_PLAYERS = auto()  # number: the least
    TOO_MANY_ROLES = auto()  # number: how many more roles than players
    NO_TOWN = auto()
    NO_ENEMY = auto()
    ALREADY_WON = auto()
    # Choices
    NOT_YOUR_ABILITY = auto()
    NO_USES_LEFT = auto()
    NOT_TONIGHT = auto()
    WAKES_ALONE = auto()
    ON_TRIAL = auto()
    FINAL = auto()
    NOT_YOURSELF = auto()
    NO_SUCH_PLAYER = auto()
    TARGET_DEAD = auto()  # player
    ALREADY_TRIED = auto()  # player
    BAD_TARGET = auto()  # player
    # Other commands
    TIME_LEFT = auto()  # number: seconds
    NO_DEADLINE = auto()
    NO_MORE_EXTENSIONS = auto()
    NO_WISH = auto()
    # Speech
    SILENCED = auto()
    NO_SAY = auto()
    NIGHT_SILENCE = auto()
    MAY_RETURN = auto()
    ONLY_ACCUSED_SPEAKS = auto()  # player


class Refused(Exception):
    """The command changed nothing. The reason may be a secret of the seat: tell it to the sender alone."""

    def __init__(
        self, reason: str, *, player: int | None = None, number: int | None = None, role: str | None = None
    ) -> None:
        """`reason` is a `Reason`, or one that a declaration gives."""
        super().__init__(reason)
        self.reason = reason
        self.player = player
        self.number = number
        self.role = role

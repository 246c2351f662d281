"""The one exception that typed text can cause."""

from enum import StrEnum, auto
from typing import NamedTuple


class Span(NamedTuple):
    """A slice of the text as the user typed it, in code points."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)


class Code(StrEnum):
    # The text is not notation.
    UNEXPECTED = auto()
    UNQUOTED_LABEL = auto()
    UNFINISHED = auto()
    UNCLOSED = auto()
    ROLL_IN_LABEL = auto()
    MIXED_DIE_LETTERS = auto()
    # It is notation, but has no meaning.
    NO_DICE = auto()
    MIXED_GROUP = auto()
    SUBTOTAL_REROLL = auto()
    COUNT_WITHOUT_DICE = auto()
    COUNT_IN_ARITHMETIC = auto()
    SECOND_VERSUS = auto()
    ARGUMENTS = auto()
    NO_D20 = auto()
    REPEAT_WITHOUT_DICE = auto()
    NOT_WHOLE = auto()
    NEGATIVE_COUNT = auto()
    NO_SIDES = auto()
    DIVISION_BY_ZERO = auto()
    NOT_REAL = auto()
    ENDLESS = auto()
    TOO_FEW_FACES = auto()
    NOTHING_TO_DOUBLE = auto()
    ONE_ROLL_ONLY = auto()
    SYSTEM_NUMBER = auto()
    # It is past a limit.
    TOO_LONG = auto()
    TOO_DEEP = auto()
    TOO_LARGE = auto()
    TOO_MANY_SIDES = auto()
    TOO_MANY_DICE = auto()
    TOO_MANY_REROLLS = auto()
    TOO_MANY_DICE_IN_ALL = auto()
    TOO_MUCH_WORK = auto()
    TOO_MANY_ROLLS = auto()
    REPEAT_RANGE = auto()
    # Lists.
    TOO_FEW_OPTIONS = auto()
    TOO_MANY_OPTIONS = auto()
    NO_BUTTONS = auto()
    TOO_MANY_BUTTONS = auto()
    NO_COMBATANTS = auto()
    TOO_MANY_COMBATANTS = auto()
    NO_NAME = auto()
    UNCLEAR_OPTIONS = auto()
    BARE_NUMBER = auto()
    NO_AMOUNT = auto()


class NotationError(ValueError):
    """Text that cannot be rolled.

    `cures` are corrected versions of the whole text, likeliest first, and `limit` is the number
    that was passed, if one was. A mistake in a game's roll has the `system`'s id and, if it is in a number,
    those that are `allowed` there. The message is the code alone, so a traceback holds nothing typed.
    """

    def __init__(
        self,
        code: Code,
        span: Span,
        limit: int | None = None,
        cures: tuple[str, ...] = (),
        *,
        system: str | None = None,
        allowed: range | None = None,
    ) -> None:
        super().__init__(code, span)
        self.code = code
        self.span = span
        self.limit = limit
        self.cures = cures
        self.system = system
        self.allowed = allowed

    def __str__(self) -> str:
        return self.code

    def within(self, text: str, part: Span) -> "NotationError":
        """This error, which is about `part` of a longer text, as an error about all of that text."""
        cures = tuple(text[: part.start] + cure + text[part.end :] for cure in self.cures)
        return NotationError(
            self.code,
            self.span.shifted(part.start),
            self.limit,
            cures,
            system=self.system,
            allowed=self.allowed,
        )

"""What a game system declares: its words, the dice that it rolls, and a pure verdict over their faces."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.dice.systems.verdicts import Outcome, Verdict

Chain = tuple[int, ...]
"""The faces of one die: the first, then those of its reroll and of the dice that it added."""
Marks = Mapping[str, int]
"""What a face counts as: `{"hits": 1, "tens": 1}`."""
Tally = Mapping[str | tuple[str, Chain], int]
"""How often each mark came up, and each chain of the dice that have no marks, under their name."""

HITS = "hits"
"""Faces with this mark are shown in bold."""
ONES = "ones"
"""Faces with this mark are underlined."""


@dataclass(frozen=True, slots=True)
class Dice:
    """Like dice that are thrown together."""

    count: int
    sides: int
    name: str = ""
    """Tells them from the roll's other dice, in `Faces` and in the answer."""
    marks: Callable[[int], Marks] | None = None
    """For dice that are counted, not read one by one. It keeps the odds of a large pool exact."""
    added_marks: Callable[[int], Marks] | None = None
    """Where a die that an explosion added counts differently."""
    explodes: Collection[int] = ()
    """The faces that add a die."""
    explodes_once: bool = False
    rerolls: Collection[int] = ()
    """The faces that are thrown again, once."""
    stays: Collection[int] = ()
    """The faces that are set aside when the roll is pushed."""
    printed: Sequence[str] = ()
    """What is printed on each face, if not its number."""

    def standing(self, chain: Chain) -> Chain:
        """Without a face that was rerolled."""
        return chain[1:] if chain[0] in self.rerolls else chain

    def goes_on(self, chain: Chain) -> bool:
        """Whether these faces call for one more."""
        faces = self.standing(chain)
        return not faces or (faces[-1] in self.explodes and not (self.explodes_once and faces[1:]))

    def marks_of(self, face: int, added: bool) -> Marks:
        marks = (added and self.added_marks) or self.marks
        return marks(face) if marks else {}

    def tally(self, chain: Chain) -> Tally:
        faces = self.standing(chain)
        if not self.marks:
            return {(self.name, faces): 1}
        tally: dict[str | tuple[str, Chain], int] = {}
        for place, face in enumerate(faces):
            for mark, count in self.marks_of(face, added=place > 0).items():
                tally[mark] = tally.get(mark, 0) + count
        return tally


@dataclass(frozen=True, slots=True)
class Faces:
    """All that a verdict may know of the dice. Their order is no part of it."""

    tally: Tally

    def __getitem__(self, mark: str) -> int:
        return self.tally.get(mark, 0)

    def chains(self, name: str = "") -> list[Chain]:
        """Of the dice with that name and no marks."""
        named = [(key[1], count) for key, count in self.tally.items() if key[:1] == (name,)]
        return [chain for chain, count in named if isinstance(chain, tuple) for _ in range(count)]

    def values(self, name: str = "") -> list[int]:
        """The same, each added up, lowest first."""
        return sorted(map(sum, self.chains(name)))


class System(ABC):
    """A subclass is a frozen dataclass. Its fields are what a player types, and an instance is one roll."""

    id: ClassVar[str]
    """Names the game in the catalogues, the manual and the usage log."""
    title: ClassVar[str]
    words: ClassVar[tuple[str, ...]]
    """What players type to name the game."""
    syntax: ClassVar[str]
    """A Lark rule over folded text. `{word}` is one of the words, and each field stands in braces too."""
    examples: ClassVar[tuple[str, ...]]
    verdicts: ClassVar[tuple[Verdict, ...]]
    """Best first."""
    measure: ClassVar[str] = "total"
    """What an outcome's total is, for the odds to name."""
    notes_with_odds: ClassVar[tuple[str, ...]] = ()
    """The notes whose chance the odds give too."""
    judges_matches_only: ClassVar[bool] = False
    """Whether the verdict and total ask only which faces are equal. It saves the odds much work."""

    @abstractmethod
    def notation(self) -> str:
        """How the text was read. Typed again, it is the same roll."""

    @abstractmethod
    def dice(self) -> Sequence[Dice]:
        """In the order in which they are drawn."""

    @abstractmethod
    def judge(self, faces: Faces) -> Outcome: ...

    def judge_pushed(self, faces: Faces) -> Outcome:
        """After a push, which a roll is offered if some of its dice have faces that stay."""
        return self.judge(faces)


def optional(prefix: str, value: int | None, default: int | None = None) -> str:
    """A part of the notation that is left out at its default."""
    return "" if value == default else f"{prefix}{value}"


def signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""

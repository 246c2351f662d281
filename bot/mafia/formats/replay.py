"""What a proof of any version gives when it is rolled again. Players are known by their seat numbers."""

from dataclasses import dataclass, field

from bot.mafia.model.state import TieBreak


@dataclass(slots=True)
class DealtSeat:
    role: str
    attributes: dict[str, int | None] = field(default_factory=dict)
    """Each with the seat that it is shared with, if any."""
    picks: dict[str, int] = field(default_factory=dict)
    """The seats that were rolled for this one, such as its target."""


@dataclass(slots=True)
class Replay:
    commitment: str
    scenario: str | None = None
    """A proof of version 1 does not say."""
    mix: list[str] = field(default_factory=list)
    """The roles that the roller put in the deck."""
    seats: list[DealtSeat] = field(default_factory=list)
    by_hand: bool = False
    """The roles were real cards, which a moderator entered."""
    decks: list[tuple[str, list[str]]] = field(default_factory=list)
    """Whatever was shuffled after the roles, by name."""
    ties: list[TieBreak] = field(default_factory=list)

    def hand_out(self, attribute: str, holders: list[int]) -> None:
        for holder in holders:
            self.seats[holder - 1].attributes[attribute] = next(
                (each for each in holders if each != holder), None
            )

"""Pieces of knowledge that both events and views carry."""

from msgspec import Struct

from bot.mafia.model.state import Choice, Fate, Status


class Obituary(Struct, frozen=True):
    player: int
    fate: Fate
    role: str | None
    """With REVEAL."""
    killer: str | None = None
    """With HINTS, of a night's victim: the killer's side if a team killed, or else their role."""


class Announcement(Struct, frozen=True):
    """The set-up as dealt. SETUP open gives both fields, semi the sides, closed neither."""

    roles: dict[str, int] | None
    sides: dict[str, int] | None
    attributes: tuple[str, ...] = ()
    """With an open set-up."""


class Count(Struct, frozen=True):
    """One line of a tally. The voters are in the order they chose; `votes` counts double votes twice."""

    choice: Choice
    voters: tuple[int, ...]
    votes: int


class Poll(Struct, frozen=True):
    """A vote by show of hands, as a moderator counts it."""

    choices: tuple[Choice, ...]
    """Put to the table in this order."""
    voters: int
    """The most votes that one choice can get."""
    needed: int | None = None
    """With none, the most votes carry it."""
    one_each: bool = True
    """A voter backs one choice at most."""
    rest_to_last: bool = False
    """Whoever has backed no other choice is counted for the last."""


class Mate(Struct, frozen=True):
    """A team-mate as shown, which may not be their true role."""

    player: int
    role: str


class Briefing(Struct, frozen=True):
    """What holds for a role in one game, beyond its description and its faction's goal."""

    notes: tuple[str, ...]
    """On when and how it acts."""
    rivals: tuple[str, ...] = ()
    """The factions that must be dead before its own can win."""
    to_the_last: bool = False
    """Its faction must outlive everyone, whatever the goal says."""


class Chance(Struct, frozen=True):
    """In how many of the worlds that are left a player with no role yet is a wolf, and is dead."""

    number: int
    """It stands for the player, who alone knows it."""
    worlds: int
    wolf: int
    dead: int


class Card(Struct, frozen=True):
    role: str
    attributes: tuple[str, ...]
    """Those that still work."""
    uses: dict[str, int]
    mates: tuple[Mate, ...]
    """Living and dead."""
    bonds: tuple[Status, ...]
    """The statuses that tie the holder to a player whom they know, such as a lover."""
    chance: Chance | None = None

"""The declaration of a phase. It keeps no state: all that changes is in the game."""

from dataclasses import dataclass
from typing import ClassVar

from bot.mafia.model.abilities import Ability
from bot.mafia.model.change import Change
from bot.mafia.model.events import Event
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.options import Option, OptionValue
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.state import Choice, Game, Period, Player

LAST_CALL_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class PhaseRules:
    id: ClassVar[str]
    period: ClassVar[Period] = Period.DAY
    abilities: ClassVar[tuple[Ability, ...]] = ()
    """What it offers to the living, whatever their role."""
    rulings: ClassVar[tuple[Ability, ...]] = ()
    """What a moderator may record instead. With none, the moderator just proceeds."""
    in_turn: ClassVar[tuple[Ability, ...]] = ()
    """What its speakers may do while they have the floor, which a moderator enters for them."""
    last_call: ClassVar[bool] = False
    """Those yet to vote are reminded before the deadline."""
    subject_has_floor: ClassVar[bool] = False
    """Nobody else may speak."""
    before_vote: ClassVar[bool] = False
    """It is part of the day's talk, when nobody is on trial yet."""
    delays_win: ClassVar[bool] = False
    """While it is on the agenda nobody wins. Its `finish` calls `settle`."""
    interrupts: ClassVar[bool] = False
    """Pushed by day, it begins at once and stops the day's clock. The phase that it cut off begins anew."""

    sealed: bool = False
    """Nobody else is told of its ballots, or of who has cast one."""
    only_if: tuple[Option, OptionValue] | None = None
    """In a scenario's opening or cycle, it is played only with this setting."""

    def options(self) -> tuple[Option, ...]:
        """Those that it reads and that not every scenario has."""
        return (self.only_if[0],) if self.only_if else ()

    def leads_to(self) -> tuple["PhaseRules", ...]:
        """The phases that it may put on the agenda."""
        return ()

    # Its course

    def is_void(self, game: Game, subject: int | None) -> bool:
        """A void phase is passed over, or left at once if it has begun."""
        return subject is not None and not game[subject].alive

    def takes_over(self, game: Game) -> bool:
        """For one of a scenario's interruptions: whether it now replaces the night or the talk to come."""
        return False

    def forestall(self, change: Change) -> bool:
        """Runs when its turn comes. True if it has done its work with nobody asked, and does not begin."""
        return False

    def seconds(self, game: Game) -> float:
        raise NotImplementedError

    def enter(self, change: Change) -> None:
        """Runs when `game.phase` is this phase, before anyone is told."""

    def opened(self, change: Change) -> None:
        """Runs when everyone has been told."""

    def asks(self, game: Game, player: Player) -> bool:
        """Whether it waits for an answer from this living player."""
        return False

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        """Keeps a ballot, or a choice made at night."""

    def withdraw(self, change: Change, player: Player) -> None:
        """Takes a ballot back."""
        raise Refused(Reason.WRONG_PHASE)

    def is_done(self, game: Game) -> bool:
        """Whether the answers so far end it early."""
        return False

    def finish(self, change: Change) -> None:
        """Draws the consequences of the answers there are. The agenda then moves on."""

    def decide(self, change: Change, ruling: Choice) -> None:
        """In place of `finish`, when a moderator records one of the `rulings`."""

    def poll(self, game: Game) -> Poll | None:
        """The vote that a moderator may count by hands."""
        return None

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        """In place of `finish`, when they have. The most votes come first, and no line has voters."""

    # What everyone is shown

    def captions(self, game: Game) -> tuple[str, ...]:
        """The sentences that say what is going on."""
        return (self.id,)

    def figures(self, game: Game) -> dict[str, int]:
        """The numbers that those sentences name."""
        return {}

    def hint(self, game: Game) -> str | None:
        """What to do when all have voted and the phase goes on."""
        return None

    def speakers(self, game: Game) -> dict[int, int]:
        """Who speaks in turn before a moderator, each with their seconds."""
        return {}

    def signals(self, game: Game) -> tuple[Event, ...]:
        """The private news that a moderator must pass on before it ends."""
        return ()


@dataclass(frozen=True, kw_only=True)
class AfterDusk(PhaseRules):
    """Work between a day and the night, all done in `forestall`. It never begins, so it needs no words."""

    period = Period.NIGHT  # so that it stays on the agenda when a day ends early

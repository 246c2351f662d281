"""Shows each computer player its views of a game, and gathers what they say and decide into one command."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from bot.dice.chance import shuffled
from bot.mafia import (
    Act,
    Alarm,
    Choice,
    ComputerMoves,
    Game,
    Level,
    Option,
    Player,
    PublicView,
    Purpose,
    Refused,
    Say,
    Statement,
    Tick,
    When,
    due,
    open_abilities,
    public_view,
    seat_view,
    step,
    stream,
    why_unheard,
)
from bot.players import basic
from bot.players.expert import choice, speech
from bot.players.expert.belief import Beliefs
from bot.players.expert.mind import Mind
from bot.players.expert.record import Record
from bot.players.suspicion import reputations

Levels = Callable[[Game, Player], Level]

_SECONDS_TO_READ_A_STATEMENT = 1
_LONGEST_PAUSE = 5


def by_option(game: Game, _player: Player) -> Level:
    return Level(str(game.rules[Option.LEVEL]))


def next_command(game: Game, now: float, levels: Levels = by_option) -> Tick | ComputerMoves | None:
    """What is due, with the computer players' moves in place of their alarm."""
    tick = due(game, now)
    return computer_moves(game, levels) if tick and tick.alarm is Alarm.COMPUTERS else tick


def computer_moves(game: Game, levels: Levels = by_option) -> ComputerMoves:
    """The experts talk, and then each has one look. Each sees the moves before its own.

    The game is not changed.
    """
    experts = {each.id for each in game.players if each.automatic and levels(game, each) is Level.EXPERT}
    look = _Look(game, experts)
    if experts and game.phase.is_day:
        look.talk()
    return look.choose()


def mind_of(game: Game, player: int, public: PublicView, beliefs: Beliefs) -> Mind:
    secret = stream(game, "temper", game.seat(player))(2**32)
    return Mind(public, seat_view(game, player), beliefs, game.looks, secret)


class _Look:
    """Plays the moves on a copy of the game as they are made."""

    def __init__(self, game: Game, experts: set[int]) -> None:
        self._game = game
        self._experts = experts
        self._serial, self._look = game.phase.serial, game.looks
        self._draw = stream(game, "computers", self._serial, self._look)
        self._public = public_view(game)
        self._beliefs = Beliefs(Record(self._public))
        self._moves: list[Act | Say] = []
        self._spoken = 0

    def talk(self) -> None:
        """Whoever stands in for a person says nothing in their name."""
        speakers = [each.id for each in self._game.players if each.computer and each.id in self._experts]
        for player in shuffled(speakers, self._draw):
            if why_unheard(self._game, player) is None and (said := speech.speak(self._mind(player))):
                self._spoken += self._say(said)
                self._public = public_view(self._game)
                self._beliefs = Beliefs(Record(self._public), self._beliefs)

    def choose(self) -> ComputerMoves:
        for player in self._choosers():
            decided = self._decide(player)
            for made in decided:
                played = self._try(Act(player, made))
                ends_phase = played is not None and played.phase.serial != self._serial
                # What was just said must be read, and may be answered, before anything comes of it.
                if played is None or (self._spoken and (ends_phase or self._would_overtake_talk(made))):
                    continue
                self._game = played
                self._moves.append(Act(player, made))
                if ends_phase:
                    # A team's talk would arrive after the dawn.
                    acts = tuple(move for move in self._moves if isinstance(move, Act))
                    return ComputerMoves(self._serial, self._look, acts, look_again=False)
            if decided and self._game.phase.is_day:
                self._public = public_view(self._game)
        debating = any(offer.ability.purpose is Purpose.ACCUSE for offer in self._public.ballots)
        again = bool(self._moves) or (debating and self._look < basic.LAST_LOOK)
        pause = min(_LONGEST_PAUSE, _SECONDS_TO_READ_A_STATEMENT * self._spoken)
        return ComputerMoves(self._serial, self._look, tuple(self._moves), again, pause)

    def _would_overtake_talk(self, made: Choice) -> bool:
        """A day power's news is sent ahead of talk, so people would read the effect before its cause."""
        return bool(self._game.people) and self._public.scenario.ability[made.ability].when is When.DAY

    def _choosers(self) -> list[int]:
        """In a rolled order. Among experts it must not depend on who has something to choose."""
        game = self._game
        automatic = [each for each in game.active if each.automatic]
        if not self._experts:
            return shuffled((each.id for each in automatic if open_abilities(game, each)), self._draw)
        order = [each.id for each in shuffled(automatic, self._draw) if open_abilities(game, each)]
        # The last vote ends a day, so those who may change theirs come first.
        return sorted(order, key=lambda player: player in self._public.yet_to_vote)

    def _decide(self, player: int) -> list[Choice]:
        game = self._game
        if player not in self._experts:
            return basic.decide(
                self._public, seat_view(game, player), self._reputation, self._look, self._draw
            )
        mind = self._mind(player)
        decided = choice.decide(mind, stream(game, "expert", game.seat(player), self._serial, self._look))
        if game.people and game.phase.is_night and player < 0:
            self._say([statement for made in decided for statement in speech.propose(mind, made)])
        return decided

    @cached_property
    def _reputation(self) -> dict[int, int]:
        return reputations(self._public)

    def _mind(self, player: int) -> Mind:
        return mind_of(self._game, player, self._public, self._beliefs)

    def _say(self, statements: list[Statement]) -> int:
        """Gives the number that the rules took."""
        before = len(self._moves)
        for move in map(Say, statements):
            if played := self._try(move):
                self._game = played
                self._moves.append(move)
        return len(self._moves) - before

    def _try(self, move: Act | Say) -> Game | None:
        with suppress(Refused):
            return step(self._game, move, now=0)[0]
        return None

"""Speeches in seat order, with challenges; or free talk in their place."""

from dataclasses import dataclass, field
from typing import ClassVar

from bot.mafia.engine.agenda import conclude, push
from bot.mafia.engine.memory import recall, remember
from bot.mafia.engine.statuses import is_silenced
from bot.mafia.engine.tally import set_answers
from bot.mafia.model.abilities import Ability, Players, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.options import Level, Option
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.state import AgendaItem, Choice, Game, Player

CHALLENGE_SECONDS = 30
_FREE_INTRODUCTIONS_SECONDS = 60


def can_speak(game: Game, player: Player) -> bool:
    return player.alive and not is_silenced(game, player)


def is_mute(game: Game, player: Player) -> bool:
    """A basic computer player has nothing to say."""
    return player.computer and game.rules[Option.LEVEL] == Level.BASIC


def only_the_subject(game: Game, player: Player) -> str | None:
    return None if player.id == game.phase.subject else "not_your_turn"


def _cannot_ask(game: Game, player: Player) -> str | None:
    if player.id == game.phase.subject:
        return "own_speech"
    if is_silenced(game, player):
        return "no_voice"
    if player.id in game.phase.tried:
        return "had_challenge"
    return "challenge_given" if game.phase.candidates else None


def _has_not_asked(game: Game, player: Player) -> str | None:
    return None if player.id in game.answers else "did_not_ask"


def _grant(change: Change, _speaker: Player, choice: Choice) -> None:
    change.game.answers = {}
    change.update_phase(candidates=choice.targets, tried=(*change.game.phase.tried, choice.player))
    push(change.game, AgendaItem(Challenge.id, choice.player))


DONE = Ability(
    "done",
    Purpose.PASS,
    when=When.BALLOT,
    barred=only_the_subject,
    at_once=lambda change, _player, _choice: conclude(change),
)
ASK = Ability(
    "challenge",
    Purpose.ABSTAIN,
    when=When.BALLOT,
    barred=_cannot_ask,
    at_once=lambda change, player, choice: set_answers(change.game, player.id, choice),
)
GRANT = Ability(
    "grant",
    Purpose.HELP,
    (Players(unless=_has_not_asked),),
    When.BALLOT,
    nobody=None,
    barred=only_the_subject,
    at_once=_grant,
)
READY = Ability("ready", Purpose.PASS, when=When.BALLOT)


@dataclass(frozen=True, kw_only=True)
class Turn(PhaseRules):
    """One player has the floor."""

    id = "turn"
    abilities: ClassVar[tuple[Ability, ...]] = (DONE,)
    subject_has_floor = True
    before_vote = True
    for_computers: ClassVar[bool] = False
    """Basic computer players get one too. That is worth a message only if they have something to do in it."""

    def is_void(self, game: Game, subject: int | None) -> bool:
        """The table does not sit through the turn of someone who has stopped voting."""
        speaker = game.find(subject)
        if speaker is None or not can_speak(game, speaker) or (speaker.absent and not speaker.stand_in):
            return True
        return is_mute(game, speaker) and not self.for_computers

    def seconds(self, game: Game) -> float:
        return float(game.rules[Option.SPEECH_TIME])


@dataclass(frozen=True, kw_only=True)
class Challenge(Turn):
    id = "challenge"

    def seconds(self, game: Game) -> float:
        return CHALLENGE_SECONDS


@dataclass(frozen=True, kw_only=True)
class Speech(Turn):
    """A turn in which the others may ask for a challenge.

    The phase's candidate has been granted this one, and those `tried` have had one today.
    """

    id = "speech"
    abilities = (GRANT, ASK, DONE)

    def leads_to(self) -> tuple[PhaseRules, ...]:
        return (Challenge(),)

    def enter(self, change: Change) -> None:
        change.update_phase(candidates=())

    def captions(self, game: Game) -> tuple[str, ...]:
        if game.phase.candidates:
            return self.id, "challenge_granted"
        return (self.id, "challenge_asked") if game.answers else (self.id,)


@dataclass(frozen=True, kw_only=True)
class FreeTalk(PhaseRules):
    """Everyone may speak, until all are ready or time is up."""

    abilities: ClassVar[tuple[Ability, ...]] = (READY,)
    before_vote = True

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        set_answers(change.game, player.id, choice)

    def is_done(self, game: Game) -> bool:
        return bool(game.answers) and all(player.id in game.answers or player.idle for player in game.living)

    def figures(self, game: Game) -> dict[str, int]:
        return {"talk": int(self.seconds(game))}


@dataclass(frozen=True, kw_only=True)
class Speeches(FreeTalk):
    """Puts everyone's turn on the agenda.

    It is played itself before a moderator, and as free talk: by choice, or if only one person would speak.
    """

    turn: Turn = field(default_factory=Speech)
    opener_moves: int = 1
    """Living seats, each day."""

    id = "talk"

    def options(self) -> tuple[Option, ...]:
        return (Option.SPEECH_TIME,)

    def leads_to(self) -> tuple[PhaseRules, ...]:
        return self.turn, *self.turn.leads_to()

    def forestall(self, change: Change) -> bool:
        game = change.game
        remember(game, "opener", _next_opener(game, self.opener_moves))
        turns = [player for player in self.speakers(game) if not self.turn.is_void(game, player)]
        needed = turns if self.turn.for_computers else [each for each in turns if not game[each].computer]
        if game.rules.way.moderated or len(needed) < 2:
            return False
        push(game, *(AgendaItem(self.turn.id, player) for player in turns))
        return True

    def seconds(self, game: Game) -> float:
        return float(game.rules[Option.DAY_TIME])

    def speakers(self, game: Game) -> dict[int, int]:
        seconds = int(self.turn.seconds(game))
        order = _seats_from(game, game[recall(game, "opener")[0]]) if seconds else []
        return {player.id: seconds for player in order if can_speak(game, player)}

    def figures(self, game: Game) -> dict[str, int]:
        if not self.turn.seconds(game):
            return super().figures(game)
        return {"challenge": CHALLENGE_SECONDS} if ASK in self.turn.abilities else {}


@dataclass(frozen=True, kw_only=True)
class IntroductoryTurn(Turn):
    id = "introduction"


@dataclass(frozen=True, kw_only=True)
class OpeningSpeeches(Speeches):
    """The introductions: there are no challenges, and no vote follows."""

    turn: Turn = field(default_factory=IntroductoryTurn)

    id = "introductions"

    def seconds(self, game: Game) -> float:
        return _FREE_INTRODUCTIONS_SECONDS


def _seats_from(game: Game, first: Player) -> list[Player]:
    place = game.seat(first.id) - 1
    return [*game.players[place:], *game.players[:place]]


def _next_opener(game: Game, moves: int) -> int:
    last = recall(game, "opener")
    if not last:
        return game.living[0].id
    following = [player for player in _seats_from(game, game[last[0]])[1:] if player.alive]
    return following[(moves - 1) % len(following)].id

"""Who may speak, and who hears it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.mafia.events import Audience, Crowd, Seat
from bot.mafia.jail import holds
from bot.mafia.options import Mode
from bot.mafia.refusals import Reason, Refused
from bot.mafia.state import Game, PhaseKind, Player
from bot.mafia.turn import member
from bot.mafia.views import TEAMS, recipients


class ChannelKind(StrEnum):
    LOBBY = auto()
    DAY = auto()
    TRIAL = auto()
    MAFIA = auto()
    CULT = auto()
    JAIL = auto()
    DEAD = auto()


@dataclass(frozen=True, slots=True)
class Channel:
    kind: ChannelKind
    listeners: tuple[int, ...]
    """The people who hear it, without the speaker. In JAIL, never show the speaker who that is."""
    unnamed: bool = False
    """The speaker is a captor."""


def channel(game: Game, player: int) -> Channel:
    """Where a line written now would go. Refuses if the player may not speak."""
    if game.over:
        raise Refused(Reason.GAME_OVER)
    if game.mode is Mode.TABLE:
        raise Refused(Reason.WRONG_MODE)
    kind, audience = _room(game, member(game, player))
    listeners = tuple(listener for listener in recipients(game, audience) if listener != player)
    return Channel(kind, listeners, unnamed=player in holds(game))


def _room(game: Game, speaker: Player) -> tuple[ChannelKind, Audience]:
    if not game.dealt:
        return ChannelKind.LOBBY, Crowd.EVERYONE
    if not speaker.alive:
        return ChannelKind.DEAD, Crowd.DEAD
    if game.phase.is_day:
        if refusal := _hushed(game, speaker):
            raise refusal
        return ChannelKind.DAY if game.phase.accused is None else ChannelKind.TRIAL, Crowd.EVERYONE
    for captor, prisoner in holds(game).items():
        if speaker.id in (captor, prisoner):
            return ChannelKind.JAIL, Seat(prisoner if speaker.id == captor else captor)
    if team := TEAMS.get(speaker.spec.side):
        return ChannelKind(team.value), team
    raise Refused(Reason.NIGHT_SILENCE)


def _hushed(game: Game, speaker: Player) -> Refused | None:
    if speaker.silenced:
        return Refused(Reason.SILENCED)
    if game.phase.kind is PhaseKind.DEFENCE and speaker.id != game.phase.accused:
        return Refused(Reason.ONLY_ACCUSED_SPEAKS, player=game.phase.accused)
    return None


def should_delete(game: Game, player: int) -> bool:
    """Whether this sender's message in the group goes. It depends on public facts alone."""
    sender = game.find(player)
    if sender is None or game.mode is not Mode.GROUP or game.over or not game.dealt:
        return False
    if not sender.alive and not game.rules.dead_talk:
        return True
    return _hushed(game, sender) is not None if game.phase.is_day else not game.rules.night_talk

"""Who is in an audience, who may speak, and who hears it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import assert_never

from bot.mafia.engine.knowledge import dead_may_return
from bot.mafia.engine.offers import member
from bot.mafia.engine.statuses import has_vote, is_confined, is_silenced, traits
from bot.mafia.engine.teams import wakes_alone
from bot.mafia.model.events import Audience, Crowd, Seat, Team
from bot.mafia.model.options import Option
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import phase_rules, role_of
from bot.mafia.model.state import Game, Player


class OpenChannel(StrEnum):
    """Those that everyone hears. The others are the dead's, a team's and a trait's."""

    LOBBY = auto()
    DAY = auto()
    TRIAL = auto()


@dataclass(frozen=True, slots=True)
class Channel:
    kind: str
    listeners: tuple[int, ...]
    """The people who hear it, without the speaker. Never show the speaker who they are."""
    unnamed: bool = False
    """The listeners do not know who speaks."""
    cell: bool = False
    """Two players are shut in together, and at least one does not know the other."""
    cut_off: tuple[int, ...] = ()
    """The people who would hear it but are confined. The speaker must not learn of that."""


def recipients(game: Game, audience: Audience) -> tuple[int, ...]:
    """The people in an audience, by seat: no computer players, and nobody who has gone.

    Ask with the game that `step` returned with the event.
    """
    match audience:
        case Seat(player):
            return tuple(person.id for person in game.people if person.id == player)
        case Team(faction):
            return tuple(person.id for person in _team(game, faction) if not is_confined(game, person))
        case Crowd.EVERYONE:
            return tuple(person.id for person in game.people)
        case Crowd.DEAD:
            return tuple(
                person.id for person in game.people if _is_done(game, person) or _seance(game, person)
            )
        case Crowd.MODERATOR:
            return ()
        case _:
            assert_never(audience)


def floor_holder(game: Game) -> int | None:
    """Who alone may speak, if anyone."""
    return game.phase.subject if game.phase.subject and phase_rules(game).subject_has_floor else None


def channel(game: Game, player: int) -> Channel:
    """Where a line written now would go. Refuses if the player may not speak."""
    if game.over:
        raise Refused(Reason.GAME_OVER)
    if game.rules.way.moderated:
        raise Refused(Reason.WRONG_MODE)
    speaker = member(game, player)
    for trait, status in traits(game, speaker) if speaker.alive else ():
        if trait.channel and status.other is not None:
            unnamed = any(theirs.hides_other for theirs, _ in traits(game, game[status.other]))
            return Channel(trait.channel, recipients(game, Seat(status.other)), unnamed, cell=True)
    if seance := _seance(game, speaker):
        listeners = tuple(listener for listener in recipients(game, Crowd.DEAD) if listener != player)
        return Channel(seance, listeners, unnamed=True)
    kind, audience = _audience(game, speaker)
    listeners = tuple(listener for listener in recipients(game, audience) if listener != player)
    team = _team(game, audience.faction) if isinstance(audience, Team) else ()
    return Channel(kind, listeners, cut_off=tuple(mate.id for mate in team if is_confined(game, mate)))


def should_delete(game: Game, player: int) -> bool:
    """Whether this sender's message in a shared chat goes. It depends on public facts alone."""
    sender = game.find(player)
    if not game.rules.way.shared_chat or game.over or not game.dealt:
        return False
    if sender is None:
        return game.phase.is_night and not game.rules[Option.OUTSIDER_TALK]
    if not (sender.alive or game.rules[Option.DEAD_TALK] or floor_holder(game) == player):
        return True
    return _hushed(game, sender) is not None if game.phase.is_day else not game.rules[Option.NIGHT_TALK]


def _is_done(game: Game, player: Player) -> bool:
    """Dead, with no farewell or last move to come, which the other dead could prompt."""
    to_come = (game.phase.subject, *(item.subject for item in game.agenda))
    return not player.alive and player.id not in to_come


def _seance(game: Game, player: Player) -> str | None:
    """The channel through which a living player shares the dead's chat now, if they do."""
    if not (player.alive and game.phase.is_night) or is_confined(game, player):
        return None
    return next((trait.channel for trait, _ in traits(game, player) if trait.hears_dead), None)


def _night_team(game: Game, player: Player) -> str | None:
    """The faction or the circle with which they talk at night."""
    role = role_of(game, player)
    if role.faction.team:
        return role.faction.id
    return role.circle.id if role.circle and role.circle.talks else None


def _team(game: Game, name: str) -> list[Player]:
    team = [person for person in game.people if person.alive and _night_team(game, person) == name]
    return [person for person in team if not wakes_alone(game, person)]


def _audience(game: Game, speaker: Player) -> tuple[str, Audience]:
    if not game.dealt:
        return OpenChannel.LOBBY, Crowd.EVERYONE
    if not speaker.alive and floor_holder(game) != speaker.id:
        if dead_may_return(game):
            raise Refused(Reason.MAY_RETURN)
        return Crowd.DEAD, Crowd.DEAD
    if game.phase.is_day:
        if refusal := _hushed(game, speaker):
            raise refusal
        on_trial = game.phase.subject is not None and not phase_rules(game).before_vote
        return OpenChannel.TRIAL if on_trial else OpenChannel.DAY, Crowd.EVERYONE
    team, last_talk = _night_team(game, speaker), role_of(game, speaker).faction.talks_until
    if team is None or wakes_alone(game, speaker) or (last_talk and game.phase.number > last_talk):
        raise Refused(Reason.NIGHT_SILENCE)
    return team, Team(team)


def _hushed(game: Game, speaker: Player) -> Refused | None:
    if is_silenced(game, speaker):
        return Refused(Reason.SILENCED if has_vote(game, speaker) else Reason.NO_SAY)
    holder = floor_holder(game)
    return None if holder in (None, speaker.id) else Refused(Reason.ONLY_ACCUSED_SPEAKS, player=holder)

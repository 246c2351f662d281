"""Plays a moderator's command as one step that can be undone."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.countdown import Countdown
from bot.hosting.room import Room
from bot.hosting.table import Moment, Position, Step, Turn
from bot.mafia import Chose, Command, Crowd, Ended, Event, Game, RoleChanged
from bot.telegram.mafia.table.keys import table_of, table_phrases
from bot.telegram.mafia.table.lines import is_sealed
from bot.telegram.mafia.table.secrets import private_news
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.phrases import Phrases


def record(change: RoomChange, command: Command) -> None:
    """Its public news is kept for the next page, and the day's private news for nightfall."""
    room, table = change.room, table_of(change.room)
    before, here = room.game, table.position
    undo_to = table.moment(change.now, before)
    was_sealed = is_sealed(room)
    events = change.play(command)
    phase, phrases = room.game.phase, table_phrases(room)
    public = [event for event in events if event.audience is Crowd.EVERYONE and not isinstance(event, Ended)]
    news = [said for event in public for said in _said_of(phrases, event)]
    dawned = len(room.game.nights) > len(before.nights)
    if dawned or (was_sealed and not (is_sealed(room) or phase.is_night)):
        news.insert(0, phrases.t("table.say.eyes_open"))
    if dawned:
        here = replace(as_told(here, before), challengers=())
    else:
        here = _with_private_news(room, here, events)
    onward = replace(here, news=str(phrases.lines(*news)))
    if room.game.over:
        onward = replace(_between_phases(onward), step=Step.LAST)
        table.decided, room.game = room.game, before
    elif phase.serial != before.phase.serial:
        onward = opening(room, onward)
    elif room.game.living != before.living and phase.is_day:
        onward = _without_the_dead(room, onward, change.now)
    table.advance(onward, undo_to)


def _said_of(phrases: Phrases, event: Event) -> list[Markup]:
    """Where there is a board, it shows an open choice such as a nomination. Here it is said."""
    if isinstance(event, Chose):
        return [phrases.t("table.say.accepted", choice=phrases.choice(event.choice))]
    return paragraphs(phrases, event)


def begin_play(change: RoomChange, position: Position, undo_to: Moment) -> None:
    room = change.room
    assert room.public.setup is not None
    news = str(table_phrases(room).announcement(room.public.setup))
    table_of(room).advance(opening(room, replace(position, step=Step.PLAY, news=news)), undo_to)


def as_told(position: Position, game: Game) -> Position:
    """After a round of the table. Someone who is out learns of a new role if they are brought back."""
    return replace(position, notes=(), untold=tuple(each for each in position.untold if not game[each].alive))


def opening(room: Room, position: Position) -> Position:
    """A phase that is only a vote opens on its counter."""
    moderator = room.views.moderator
    position = _between_phases(position)
    only_a_vote = not (moderator.speakers or room.public.ballots or room.public.figures.get("talk"))
    return counting(room, position) if only_a_vote else position


def counting(room: Room, position: Position) -> Position:
    poll = room.views.moderator.poll
    return replace(position, votes=(None,) * len(poll.choices) if poll else None)


def with_turns(position: Position, turns: Sequence[Turn], now: float) -> Position:
    """Gives the floor to the first, and starts the countdown."""
    if not turns:
        return replace(position, turns=(), countdown=None, spoken=True)
    turn, *later = turns
    if turn.player in position.forfeits and not (turn.granted_by or turn.pleads):
        forfeits = tuple(player for player in position.forfeits if player != turn.player)
        return replace(
            position, turns=(replace(turn, forfeited=True), *later), countdown=None, forfeits=forfeits
        )
    return replace(position, turns=tuple(turns), countdown=Countdown(ends=now + turn.seconds))


def _between_phases(position: Position) -> Position:
    return replace(position, index=0, turns=(), countdown=None, spoken=False, votes=None)


def _with_private_news(room: Room, position: Position, events: Sequence[Event]) -> Position:
    changed = (event.player for event in events if isinstance(event, RoleChanged))
    notes = private_news(table_phrases(room), (each for each in events if not isinstance(each, RoleChanged)))
    return replace(position, untold=(*position.untold, *changed), notes=(*position.notes, *notes))


def _without_the_dead(room: Room, position: Position, now: float) -> Position:
    """They lose their turns, and a count that was begun starts again among the others."""
    may_speak = (None, room.public.phase.subject, *room.public.living)
    turns = tuple(turn for turn in position.turns if turn.player in may_speak)
    if turns[:1] != position.turns[:1]:
        position = with_turns(position, turns, now)
    else:
        position = replace(position, turns=turns)
    return position if position.votes is None else counting(room, position)

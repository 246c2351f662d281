"""The moderator's day: turns and their countdown, challenges, fouls and the count of hands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.hosting.change import RoomChange
from bot.hosting.table import FOULS_TO_LOSE_SEAT, FOULS_TO_LOSE_SPEECH, Aside, Turn
from bot.mafia import Counted, Proceed
from bot.telegram.mafia.handlers.table.recording import counting, record, with_turns
from bot.telegram.mafia.table.keys import table_of, table_phrases
from bot.telegram.mafia.table.speech_pages import EXTRA_SECONDS


def end_speeches(change: RoomChange) -> None:
    """On to the phase's vote or rulings, or else to the next phase."""
    room, table = change.room, table_of(change.room)
    if not (room.views.moderator.poll or room.public.ballots):
        record(change, Proceed())
        return
    over = with_turns(replace(table.position, news=""), (), change.now)
    table.advance(over if room.public.ballots else counting(room, over), table.moment(change.now))


def _note(change: RoomChange, news: str = "", **changes: Any) -> None:
    """One step that can be undone and leaves the game as it is."""
    table = table_of(change.room)
    table.advance(replace(table.position, news=news, **changes), table.moment(change.now))


def _give_floor(change: RoomChange, turns: Sequence[Turn]) -> None:
    table = table_of(change.room)
    if turns:
        table.advance(
            with_turns(replace(table.position, news=""), turns, change.now), table.moment(change.now)
        )
    else:
        end_speeches(change)


def _start_round(change: RoomChange, opener: str) -> None:
    speakers, phase = change.room.views.moderator.speakers, change.room.public.phase
    accused = (phase.subject, *phase.candidates)
    turns = [Turn(player, seconds, pleads=player in accused) for player, seconds in speakers.items()]
    first = list(speakers).index(int(opener))
    _give_floor(change, turns[first:] + turns[:first])


def _pause(change: RoomChange, _: str) -> None:
    table = table_of(change.room)
    countdown = table.position.countdown
    assert countdown is not None
    toggled = countdown.running(change.now) if countdown.ends is None else countdown.paused(change.now)
    table.position = replace(table.position, countdown=toggled)


def _add_time(change: RoomChange, _: str) -> None:
    table = table_of(change.room)
    assert table.position.countdown is not None
    longer = table.position.countdown.running(change.now, EXTRA_SECONDS)
    was_paused = table.position.countdown.left > 0
    table.position = replace(table.position, countdown=longer.paused(change.now) if was_paused else longer)


def _grant_challenge(change: RoomChange, player: str) -> None:
    here = table_of(change.room).position
    speech, *later = here.turns
    challenge = Turn(int(player), change.room.public.figures["challenge"], granted_by=speech.player)
    _note(change, turns=(speech, challenge, *later), challengers=(*here.challengers, int(player)))


def _give_foul(change: RoomChange, argument: str) -> None:
    table, phrases, player = table_of(change.room), table_phrases(change.room), int(argument)
    here = table.position
    count = here.fouls.count(player) + 1
    loses_speech = count == FOULS_TO_LOSE_SPEECH
    key = "table.say.foul_costs_speech" if loses_speech else "table.say.foul"
    _note(
        change,
        fouls=(*here.fouls, player),
        forfeits=(*here.forfeits, player) if loses_speech else here.forfeits,
        news=str(phrases.t(key, name=phrases.name(player), count=count)),
    )
    if count >= FOULS_TO_LOSE_SEAT:
        table.aside, table.subject = Aside.EXPULSION, player


def _start_count(change: RoomChange, _: str) -> None:
    _note(change, votes=counting(change.room, table_of(change.room).position).votes)


def _votes(change: RoomChange) -> list[int | None]:
    return list(table_of(change.room).position.votes or ())


def _enter_hands(change: RoomChange, count: str) -> None:
    votes = _votes(change)
    votes[votes.index(None)] = int(count)
    _note_votes(change, votes)


def _note_votes(change: RoomChange, votes: list[int | None]) -> None:
    """Fills in what need not be asked."""
    poll = change.room.views.moderator.poll
    assert poll is not None
    if poll.rest_to_last and None not in votes[:-1]:
        votes[-1] = poll.voters - sum(filter(None, votes[:-1]))
    all_have_voted = poll.one_each and sum(filter(None, votes)) >= poll.voters
    _note(change, votes=tuple((each or 0) if all_have_voted else each for each in votes))


def _recount(change: RoomChange, place: str) -> None:
    poll, votes = change.room.views.moderator.poll, _votes(change)
    votes[int(place)] = None
    if poll and poll.rest_to_last:
        votes[-1] = None
    _note(change, votes=tuple(votes))


DAY_MOVES: dict[str, Callable[[RoomChange, str], None]] = {
    "floor": _start_round,
    "talk": lambda change, _: _give_floor(change, [Turn(None, change.room.public.figures["talk"])]),
    "turn": lambda change, _: _give_floor(change, table_of(change.room).position.turns[1:]),
    "end_round": lambda change, _: end_speeches(change),
    "pause": _pause,
    "extra": _add_time,
    "challenge": _grant_challenge,
    "foul": _give_foul,
    "count": _start_count,
    "hands": _enter_hands,
    "no_more_hands": lambda change, _: _note_votes(change, [each or 0 for each in _votes(change)]),
    "recount": _recount,
    "counted": lambda change, _: record(change, Counted(tuple(each or 0 for each in _votes(change)))),
}

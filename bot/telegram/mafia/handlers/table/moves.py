"""What each of a table's buttons does. A move is made only if the page on show offers it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.hosting.change import RoomChange
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError
from bot.hosting.table import Aside, Moment, Position, Step
from bot.mafia import Abort, Act, Closure, Decide, Proceed, Touch, Validate
from bot.telegram.mafia.buttons import PICK, UNPICK, read_pick
from bot.telegram.mafia.handlers.table.day_moves import DAY_MOVES, end_speeches
from bot.telegram.mafia.handlers.table.lobby_moves import LOBBY_MOVES
from bot.telegram.mafia.handlers.table.recording import as_told, begin_play, record
from bot.telegram.mafia.handlers.table.seating import reopen
from bot.telegram.mafia.table.closing import closing_pages
from bot.telegram.mafia.table.keys import table_of, table_phrases
from bot.telegram.mafia.table.pages import table_message
from bot.telegram.mafia.table.script import offers_in, place_after_removal, wakings

# The second half of a slow double tap lands on the next page, where the buttons are good.
_DOUBLE_TAP_SECONDS = 1


def make_move(change: RoomChange, move: str, argument: str) -> None:
    table = table_of(change.room)
    if change.now < table.locked_until:
        raise DeniedError(table_phrases(change.room).t("table.too_soon"))
    table.taps += 1
    if move not in (PICK, UNPICK, "aside"):
        table.aside = None
    _MOVES[move](change, argument)
    table_of(change.room).locked_until = change.now + _DOUBLE_TAP_SECONDS
    change.play(Touch())


def remove_player(change: RoomChange, player: int) -> None:
    table = table_of(change.room)
    record(change, Validate(None, player))
    if change.room.public.phase.is_night:
        place = place_after_removal(change.room, table.position.index)
        table.position = replace(table.position, index=place)


def _next(change: RoomChange, _: str) -> None:
    room, table = change.room, table_of(change.room)
    public, here = room.public, table.position
    match here.step:
        case Step.PASS:
            table.position = replace(here, step=Step.CARD)
        case Step.CARD:
            seat = here.index + 1
            table.position = Position(Step.PASS if seat < len(public.seats) else Step.HAND_BACK, seat)
        case Step.HAND_BACK:
            begin_play(change, here, Moment(here, None))
        case Step.PLAY if public.phase.is_day:
            end_speeches(change)
        case Step.PLAY if here.index <= len(wakings(room)):
            told = here if here.index else as_told(here, room.game)
            onward = replace(told, index=here.index + 1, news="", turns=(), countdown=None)
            table.advance(onward, table.moment(change.now))
        case Step.PLAY:
            record(change, Proceed())
        case Step.LAST:
            assert table.decided is not None
            room.game = table.decided
            change.send(*(table_message(room, page) for page in closing_pages(table_phrases(room))[1:]))


def _chooser(room: Room) -> int | None:
    """Whose choice the page on show takes. None is the moderator's own ruling."""
    table = table_of(room)
    if table.aside is Aside.TARGETS:
        return table.subject
    return wakings(room)[table.position.index].call.actor if room.public.phase.is_night else None


def _pick(change: RoomChange, argument: str) -> None:
    room, table = change.room, table_of(change.room)
    pick, chooser, at_night = read_pick(room.public, argument), _chooser(room), room.public.phase.is_night
    assert pick is not None
    room.set_draft(chooser, None if pick.whole else pick.choice)
    if not pick.whole:
        return
    table.aside = None
    if at_night:
        held = offers_in(room, wakings(room)[table.position.index].call)
        chooser = next((player for player, offer in held if offer.ability.id == pick.choice.ability), chooser)
    record(change, Decide(pick.choice) if chooser is None else Act(chooser, pick.choice))
    if at_night:
        table.position = replace(table.position, index=table.position.index + 1)


def _use_by_day(change: RoomChange, argument: str) -> None:
    player, ability = argument.split(" ")
    _show_to(Aside.TARGETS, change, player)
    _pick(change, ability)


def _undo(change: RoomChange, _: str) -> None:
    room, table = change.room, table_of(change.room)
    if table.history:
        earlier = table.history.pop()
        table.position, table.decided, room.game = earlier.position, None, earlier.game or room.game
        room.drafts = {}
    elif table.position.index:  # to the covered card, never to the open one
        table.position = Position(Step.PASS, table.position.index - 1)
    else:
        table.aside = Aside.RESTART


def _turn_aside(change: RoomChange, page: str) -> None:
    table = table_of(change.room)
    if table.aside is Aside.TARGETS:
        change.room.set_draft(table.subject, None)
    if table.aside and table.aside.is_for_a_player:
        table.aside = Aside.COVER
    else:
        table.aside = Aside(page) if page else None


def _show_to(aside: Aside, change: RoomChange, player: str) -> None:
    table = table_of(change.room)
    table.aside, table.subject = aside, int(player)


def _close(change: RoomChange, _: str) -> None:
    change.play(Abort(Closure.ABANDONED))


_MOVES: dict[str, Callable[[RoomChange, str], None]] = {
    **LOBBY_MOVES,
    **DAY_MOVES,
    "next": _next,
    PICK: _pick,
    UNPICK: lambda change, _: change.room.set_draft(_chooser(change.room), None),
    "undo": _undo,
    "aside": _turn_aside,
    "reminder": partial(_show_to, Aside.REMINDER),
    "notice": partial(_show_to, Aside.NOTICE),
    "answer": partial(_show_to, Aside.ANSWER),
    "use": _use_by_day,
    "remove": lambda change, player: remove_player(change, int(player)),
    Aside.RESTART: lambda change, _: reopen(change),
    Aside.CLOSE: _close,
}

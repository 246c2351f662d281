"""What each of a table's buttons does. A move is made only if the page on show offers it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.hosting.change import RoomChange
from bot.hosting.room import Menu, Room
from bot.hosting.runner import DeniedError
from bot.hosting.table import Aside, Moment, Position, Step
from bot.mafia import Act, Command, Crowd, Decide, Ended, Proceed, RoleChanged, Touch, Validate
from bot.telegram.mafia.buttons import PICK, UNPICK, read_pick
from bot.telegram.mafia.handlers.table.seating import reopen, seat_all
from bot.telegram.mafia.names import names_at
from bot.telegram.mafia.table.closing import closing_pages
from bot.telegram.mafia.table.keys import table_of, table_phrases
from bot.telegram.mafia.table.pages import table_message
from bot.telegram.mafia.table.script import place_after_removal, wakings
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.phrases import moment

# The second half of a slow double tap lands on the next page, where the buttons are good.
_DOUBLE_TAP_SECONDS = 1
_ONWARD = ("next", PICK, "remove")


def make_move(change: RoomChange, move: str, argument: str, *, throttled: bool) -> None:
    table = table_of(change.room)
    if change.now < table.locked_until:
        raise DeniedError(table_phrases(change.room).t("table.too_soon"))
    if throttled and move in _ONWARD:
        table.locked_until = change.now + _DOUBLE_TAP_SECONDS
    table.taps += 1
    if move not in (PICK, UNPICK):
        table.aside = None
    _MOVES[move](change, argument)
    change.play(Touch())


def remove_player(change: RoomChange, player: int) -> None:
    table = table_of(change.room)
    _record(change, Validate(None, player))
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
            onward = Position(Step.PASS, seat) if seat < len(public.seats) else Position(Step.HAND_BACK)
            # Undo returns to the covered card, never to the open one.
            table.advance(onward, Moment(replace(here, step=Step.PASS), None))
        case Step.HAND_BACK:
            phrases = table_phrases(room)
            setup = public.setup
            assert setup is not None
            table.advance(Position(Step.PLAY, news=str(phrases.announcement(setup))), Moment(here, None))
        case Step.PLAY if public.phase.is_night and here.index <= len(wakings(room)):
            table.advance(replace(here, index=here.index + 1, news=""), Moment(here, None))
        case Step.PLAY:
            _record(change, Proceed())
            table.position = replace(table.position, untold=here.untold if public.phase.is_day else ())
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
    if pick.whole:
        table.aside = None
        _record(change, Decide(pick.choice) if chooser is None else Act(chooser, pick.choice))
        if at_night:
            table.position = replace(table.position, index=table.position.index + 1)


def _use_by_day(change: RoomChange, argument: str) -> None:
    player, ability = argument.split(" ")
    _show_to(Aside.TARGETS, change, player)
    _pick(change, ability)


def _record(change: RoomChange, command: Command) -> None:
    """Plays a command as one step that can be undone, and keeps its public news for the next page."""
    room, table = change.room, table_of(change.room)
    before, here = room.game, table.position
    events = change.play(command)
    phrases = table_phrases(room)
    public = (event for event in events if event.audience is Crowd.EVERYONE and not isinstance(event, Ended))
    onward = Position(
        Step.LAST if room.game.over else Step.PLAY,
        index=here.index if room.game.phase.serial == before.phase.serial else 0,
        news=str(phrases.lines(*(said for event in public for said in paragraphs(phrases, event)))),
        untold=(*here.untold, *(event.player for event in events if isinstance(event, RoleChanged))),
    )
    table.advance(onward, Moment(here, before))
    if room.game.over:
        table.decided, room.game = room.game, before


def _undo(change: RoomChange, _: str) -> None:
    room, table = change.room, table_of(change.room)
    if table.history:
        earlier = table.history.pop()
        table.position, table.decided, room.game = earlier.position, None, earlier.game or room.game
        room.drafts = {}
    elif table.position.index:
        table.position = Position(Step.PASS, table.position.index - 1)
    else:
        reopen(change)


def _give_floor(change: RoomChange, player: str) -> None:
    table, phrases = table_of(change.room), table_phrases(change.room)
    news = phrases.lines(
        phrases.t("table.intro.floor", name=phrases.name(int(player))),
        phrases.t(
            "mafia.board.deadline",
            time=moment(change.now + change.room.views.moderator.speakers[int(player)]),
        ),
    )
    table.position = replace(table.position, news=str(news))


def _turn_aside(change: RoomChange, page: str) -> None:
    table_of(change.room).aside = Aside(page) if page else None


def _show_to(aside: Aside, change: RoomChange, player: str) -> None:
    table = table_of(change.room)
    table.aside, table.subject = aside, int(player)


def _edit_names(change: RoomChange, page: str) -> None:
    assert change.room.chat_id is not None
    change.room.menu = Menu(change.room.chat_id, page, posting=0)


def _unseat(change: RoomChange, seat: str) -> None:
    seat_all(change, [name for place, name in enumerate(names_at(change.room), 1) if place != int(seat)])
    change.room.menu = None


def _clear(change: RoomChange, _: str) -> None:
    seat_all(change, [])
    change.room.menu = None


_MOVES: dict[str, Callable[[RoomChange, str], None]] = {
    "edit": _edit_names,
    "unseat": _unseat,
    "clear": _clear,
    "next": _next,
    PICK: _pick,
    UNPICK: lambda change, _: change.room.set_draft(_chooser(change.room), None),
    "undo": _undo,
    "floor": _give_floor,
    "aside": _turn_aside,
    "reminder": partial(_show_to, Aside.REMINDER),
    "notice": partial(_show_to, Aside.NOTICE),
    "use": _use_by_day,
    "remove": lambda change, player: remove_player(change, int(player)),
}

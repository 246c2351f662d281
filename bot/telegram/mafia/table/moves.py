"""What each of a table's buttons does. A move is made only if the page on show offers it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.hosting.change import RoomChange
from bot.hosting.room import Menu
from bot.hosting.runner import DeniedError
from bot.hosting.table import Aside, Moment, Position, Step
from bot.mafia.commands import Accuse, Act, Command, Lynch, Proceed, RecordVerdict, Touch, Validate
from bot.mafia.events import Crowd, Ended, RoleChanged
from bot.mafia.roles import Verb
from bot.mafia.state import Choice, PhaseKind
from bot.mafia.table import INTRO_TURN_SECONDS
from bot.mafia.views import public_view
from bot.telegram.mafia.buttons import read_choice
from bot.telegram.mafia.table.closing import closing_pages
from bot.telegram.mafia.table.keys import table_of
from bot.telegram.mafia.table.pages import table_message, table_words
from bot.telegram.mafia.table.script import place_after_removal, wakings
from bot.telegram.mafia.table.seating import names_at, reopen, seat_all
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.words import moment

# The second half of a slow double tap lands on the next page, where the buttons are good.
_DOUBLE_TAP_SECONDS = 1
_ONWARD = ("next", "do", "remove")


def make_move(change: RoomChange, move: str, argument: str, *, throttled: bool) -> None:
    table = table_of(change.room)
    if change.now < table.locked_until:
        raise DeniedError(table_words(change.room).t("table.too_soon"))
    if throttled and move in _ONWARD:
        table.locked_until = change.now + _DOUBLE_TAP_SECONDS
    table.taps += 1
    table.aside = None
    _MOVES[move](change, argument)
    change.play(Touch())


def remove_player(change: RoomChange, player: int) -> None:
    table = table_of(change.room)
    _record(change, Validate(None, player))
    if change.room.game.phase.kind is PhaseKind.NIGHT:
        place = place_after_removal(change.room.game, table.position.index)
        table.position = replace(table.position, index=place)


def _next(change: RoomChange, _: str) -> None:
    room, table = change.room, table_of(change.room)
    game, here = room.game, table.position
    match here.step:
        case Step.PASS:
            table.position = replace(here, step=Step.CARD)
        case Step.CARD:
            seat = here.index + 1
            onward = Position(Step.PASS, seat) if seat < len(game.players) else Position(Step.HAND_BACK)
            # Undo returns to the covered card, never to the open one.
            table.advance(onward, Moment(replace(here, step=Step.PASS), None))
        case Step.HAND_BACK:
            words = table_words(room)
            setup = public_view(game).setup
            assert setup is not None
            table.advance(Position(Step.PLAY, news=str(words.announcement(setup))), Moment(here, None))
        case Step.PLAY if game.phase.kind is PhaseKind.NIGHT and here.index <= len(wakings(game)):
            table.advance(replace(here, index=here.index + 1, news=""), Moment(here, None))
        case Step.PLAY:
            _record(change, Proceed())
            table.position = replace(table.position, untold=here.untold if game.phase.is_day else ())
        case Step.LAST:
            assert table.decided is not None
            room.game = table.decided
            change.send(*(table_message(room, page) for page in closing_pages(table_words(room))[1:]))


def _choose(change: RoomChange, argument: str) -> None:
    game, table = change.room.game, table_of(change.room)
    choice = read_choice(game, argument)
    assert choice is not None
    if game.phase.kind is PhaseKind.NIGHT:
        actor = wakings(game)[table.position.index].call.actor
        assert actor is not None
        _record(change, Act(actor, choice))
        table.position = replace(table.position, index=table.position.index + 1)
    elif choice.verb in (Verb.GUILTY, Verb.INNOCENT):
        _record(change, RecordVerdict(choice.verb is Verb.GUILTY))
    elif choice.verb is Verb.NOMINATE and choice.target:
        _record(change, Accuse(choice.target))
    else:
        _record(change, Lynch(choice.target))


def _record(change: RoomChange, command: Command) -> None:
    """Plays a command as one step that can be undone, and keeps its public news for the next page."""
    room, table = change.room, table_of(change.room)
    before, here = room.game, table.position
    events = change.play(command)
    words = table_words(room)
    public = (event for event in events if event.audience is Crowd.EVERYONE and not isinstance(event, Ended))
    onward = Position(
        Step.LAST if room.game.over else Step.PLAY,
        index=here.index if room.game.phase.serial == before.phase.serial else 0,
        news=str(words.lines(*(incoming for event in public for incoming in paragraphs(words, event)))),
        untold=(*here.untold, *(event.player for event in events if isinstance(event, RoleChanged))),
    )
    table.advance(onward, Moment(here, before))
    if room.game.over:
        table.decided, room.game = room.game, before


def _undo(change: RoomChange, _: str) -> None:
    room, table = change.room, table_of(change.room)
    if table.history:
        moment = table.history.pop()
        table.position, table.decided, room.game = moment.position, None, moment.game or room.game
    elif table.position.index:
        table.position = Position(Step.PASS, table.position.index - 1)
    else:
        reopen(change)


def _give_floor(change: RoomChange, player: str) -> None:
    table, words = table_of(change.room), table_words(change.room)
    news = words.lines(
        words.t("table.intro.floor", name=words.name(int(player))),
        words.t("mafia.board.deadline", time=moment(change.now + INTRO_TURN_SECONDS)),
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
    "do": _choose,
    "undo": _undo,
    "floor": _give_floor,
    "aside": _turn_aside,
    "reminder": partial(_show_to, Aside.REMINDER),
    "notice": partial(_show_to, Aside.NOTICE),
    "mayor": lambda change, player: _record(change, Act(int(player), Choice(Verb.REVEAL))),
    "remove": lambda change, player: remove_player(change, int(player)),
}

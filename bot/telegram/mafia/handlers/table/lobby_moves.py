"""What a table's buttons do before the game: the names, and the deal by the roller or by hand."""

from collections.abc import Callable

from bot.hosting.change import RoomChange
from bot.hosting.room import Menu
from bot.hosting.table import Moment, Position
from bot.mafia import EnterDeal, Start
from bot.telegram.mafia.handlers.table.recording import begin_play
from bot.telegram.mafia.handlers.table.seating import seat_all
from bot.telegram.mafia.names import names_at
from bot.telegram.mafia.table.hand_deal_pages import entered_roles, roles_to_enter
from bot.telegram.mafia.table.keys import table_of


def _edit_names(change: RoomChange, page: str) -> None:
    assert change.room.chat_id is not None
    change.room.menu = Menu(change.room.chat_id, page, posting=0)


def _unseat(change: RoomChange, seat: str) -> None:
    seat_all(change, [name for place, name in enumerate(names_at(change.room), 1) if place != int(seat)])
    change.room.menu = None


def _clear(change: RoomChange, _: str) -> None:
    seat_all(change, [])
    change.room.menu = None


def _deal(change: RoomChange, _: str) -> None:
    change.play(Start(None))


def _deal_by_hand(change: RoomChange, _: str) -> None:
    if fault := change.room.views.setup.fault:
        raise fault
    table_of(change.room).entered = {}


def _enter(change: RoomChange, player: str) -> None:
    table = table_of(change.room)
    table.entered = entered_roles(change.room) | {int(player): roles_to_enter(change.room)[0]}


def _unenter(change: RoomChange, _: str) -> None:
    entered = entered_roles(change.room)
    table_of(change.room).entered = dict(list(entered.items())[:-1]) if entered else None


def _begin_as_entered(change: RoomChange, _: str) -> None:
    room, lobby = change.room, change.room.game
    entered, plain = entered_roles(room), room.public.scenario.roles[0].id
    change.play(EnterDeal(None, tuple(entered.get(seat.id, plain) for seat in room.public.seats)))
    # A real card cannot show what the roller has added to it.
    cards = {player: room.views.seat(player).card for player in room.public.living}
    untold = tuple(player for player, card in cards.items() if card.attributes or card.bonds)
    begin_play(change, Position(untold=untold), Moment(Position(), lobby))


LOBBY_MOVES: dict[str, Callable[[RoomChange, str], None]] = {
    "edit": _edit_names,
    "unseat": _unseat,
    "clear": _clear,
    "deal": _deal,
    "by_hand": _deal_by_hand,
    "enter": _enter,
    "unenter": _unenter,
    "hand_begin": _begin_as_entered,
}

"""What a moderator types and taps."""

from dataclasses import replace

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError
from bot.hosting.table import Step
from bot.mafia.commands import Abort, Touch
from bot.mafia.state import MAX_PLAYERS, Closure
from bot.store.database import Transaction
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.handlers import entrances, joining, learning, lobby, playing, refereeing, talk
from bot.telegram.mafia.options import Preferences
from bot.telegram.mafia.table.closing import names_in
from bot.telegram.mafia.table.keys import TAP, read_tap, table_of
from bot.telegram.mafia.table.moves import make_move, remove_player
from bot.telegram.mafia.table.pages import current_page, table_words
from bot.telegram.mafia.table.seating import names_at, new_table, read_names, read_one_name, reopen, seat_all
from bot.telegram.mafia.views.words import Words
from bot.wording.text import user_text

_MAX_LEFT_OUT = 500


async def _open(games: Games, caller: Caller) -> None:
    """`/mafia table` with or without names, its button, and Play again, which brings the last settings."""
    preferences, names = Preferences(), [] if caller.pressed else read_names(caller.argument)
    if caller.pressed and caller.argument:
        try:
            preferences, names = Preferences.unpack(caller.argument), names_in(caller.source.message)
        except ValueError:
            raise DeniedError(caller.t("mafia.stale_button")) from None

    def opening(_tx: Transaction) -> Room:
        return new_table(preferences, caller.user.id, caller.t.language, games.runner.clock.now())

    def lay(change: RoomChange) -> Markup | None:
        if change.room.table is None:
            raise DeniedError(caller.t("mafia.join.elsewhere"))
        if names and not change.room.in_lobby:
            raise DeniedError(caller.t("table.use_buttons"))
        _post_anew(change)
        return _seat(change, caller, names) if names and (change.is_new or not caller.pressed) else None

    await games.change(caller, lay, opening=opening)


open_table = entrances.in_private(_open)


async def tap(games: Games, caller: Caller) -> None:
    def move(change: RoomChange) -> None:
        keyboard = current_page(table_words(change.room))[1] if change.room.table else []
        if not any(str(key.data).endswith(f":{TAP}:{caller.argument}") for row in keyboard for key in row):
            raise DeniedError(caller.t("table.stale"))
        make_move(change, *read_tap(caller.argument), throttled=games.services.throttled)

    await games.change(caller, move)


def in_place_of(handler: Handler) -> Handler:
    """What a typed message means from someone who is moderating."""
    return handler if handler in _AS_ANYWHERE else _INSTEAD.get(handler, _point_to_buttons)


async def _take_names(games: Games, caller: Caller) -> None:
    text = (caller.source.message and caller.source.message.text) or ""

    def add(change: RoomChange) -> Markup | None:
        room, names = change.room, names_at(change.room)
        if not room.in_lobby:
            raise DeniedError(caller.t("table.use_buttons"))
        seat = int(room.menu.page) if room.menu and room.menu.page.isdecimal() else None
        typed = read_one_name(text) if seat else read_names(text)
        if not typed:
            raise DeniedError(caller.t("table.names.none"))
        if seat:
            [names[seat - 1]] = typed
        else:
            names += typed
        _post_anew(change)
        return _seat(change, caller, names)

    await games.change(caller, add)


def _seat(change: RoomChange, caller: Caller, names: list[str]) -> Markup | None:
    seat_all(change, names[:MAX_PLAYERS])
    left_out = user_text(", ".join(names[MAX_PLAYERS:]), _MAX_LEFT_OUT)
    return caller.t("table.names.too_many", limit=MAX_PLAYERS, names=left_out) if left_out else None


def _post_anew(change: RoomChange) -> None:
    """Below what was typed, and with any card covered: the phone may be in other hands by now."""
    room, table = change.room, table_of(change.room)
    room.postings += 1
    table.taps += 1
    room.menu = table.aside = None
    if table.position.step is Step.CARD:
        table.position = replace(table.position, step=Step.PASS)
    change.play(Touch())


async def _show(games: Games, caller: Caller) -> None:
    await games.change(caller, _post_anew)


async def _restart(games: Games, caller: Caller) -> None:
    def start_over(change: RoomChange) -> None:
        reopen(change)
        _post_anew(change)

    await games.change(caller, start_over)


async def _close(games: Games, caller: Caller) -> None:
    def close(change: RoomChange) -> None:
        _post_anew(change)
        change.play(Abort(Closure.ABANDONED))

    await games.change(caller, close)


async def _remove(games: Games, caller: Caller) -> None:
    def remove(change: RoomChange) -> None:
        if table_of(change.room).position.step is not Step.PLAY:
            raise DeniedError(caller.t("table.use_buttons"))
        remove_player(change, caller.target(Words(change.room, caller.t)))
        _post_anew(change)

    await games.change(caller, remove)


async def _point_to_buttons(_games: Games, caller: Caller) -> None:
    caller.tell(caller.t("table.use_buttons"))


_AS_ANYWHERE: set[Handler] = {
    open_table,
    lobby.start,
    lobby.option,
    learning.explain_rules,
    learning.explain_roles,
    learning.explain_usage,
    playing.count_players,
}
_INSTEAD: dict[Handler, Handler] = {
    talk.relay: _take_names,
    entrances.bare_mafia: _show,
    playing.list_players: _show,
    joining.leave: _close,
    refereeing.restart: _restart,
    refereeing.validate: _remove,
    refereeing.drop: _remove,
}

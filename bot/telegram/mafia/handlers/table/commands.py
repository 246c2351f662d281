"""What a moderator types and taps."""

from functools import partial

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.preferences import Preferences
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError
from bot.hosting.table import Aside, Step
from bot.mafia import MAX_PLAYERS, Touch
from bot.store.database import Transaction
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.handlers.entrances import in_private, rematch_preferences
from bot.telegram.mafia.handlers.table.moves import make_move, remove_player
from bot.telegram.mafia.handlers.table.pasted_names import (
    AmbiguousListError,
    NameList,
    read_names,
    read_one_name,
)
from bot.telegram.mafia.handlers.table.seating import names_in, new_table, seat_all
from bot.telegram.mafia.handlers.verbs import SETUP_BY_LINK, TALK, USAGE
from bot.telegram.mafia.names import names_at
from bot.telegram.mafia.table.closing import TOKEN_MARK
from bot.telegram.mafia.table.keys import TAP, read_tap, table_of, table_phrases
from bot.telegram.mafia.table.pages import current_page
from bot.telegram.mafia.views.phrases import Phrases, lines
from bot.wording.text import user_text

_MAX_LEFT_OUT = 500
_MAX_QUOTED = 80


async def _open(games: Games, caller: Caller) -> None:
    """`/mafia table` with or without names, its button, and Play again, which brings the last settings."""
    preferences = Preferences()
    if caller.pressed and caller.argument:
        token, packed = (
            (caller.argument[1:], "") if caller.argument[0] == TOKEN_MARK else ("", caller.argument)
        )
        preferences = await rematch_preferences(games, caller, token, packed)

    def opening(_tx: Transaction) -> Room:
        return new_table(preferences, caller.user.id, caller.t.language, games.runner.clock.now())

    def lay(change: RoomChange) -> Markup | None:
        if change.room.table is None:
            raise DeniedError(caller.t("mafia.join.elsewhere"))
        names, titles = _names_brought(caller)
        if names and not change.room.in_lobby:
            raise DeniedError(caller.t("table.use_buttons"))
        _post_anew(change)
        seats_them = names and (change.is_new or not caller.pressed)
        return _seat(change, caller, names, titles) if seats_them else None

    await games.change(caller, lay, opening=opening)


open_table = in_private(_open)


def _names_brought(caller: Caller) -> NameList:
    if not caller.pressed:
        return _read(caller, caller.argument)
    return NameList(names_in(caller.source.message) if caller.argument else [], [])


async def tap(games: Games, caller: Caller) -> None:
    def move(change: RoomChange) -> None:
        keyboard = current_page(table_phrases(change.room))[1] if change.room.table else []
        if not any(str(key.data).endswith(f":{TAP}:{caller.argument}") for row in keyboard for key in row):
            raise DeniedError(caller.t("table.stale"))
        make_move(change, *read_tap(caller.argument))

    await games.change(caller, move)


def while_moderating(verb: str, as_anywhere: Handler) -> Handler:
    """What a typed command means from someone who runs a table."""
    return as_anywhere if verb in _AS_ANYWHERE else _INSTEAD.get(verb, _point_to_buttons)


async def _take_names(games: Games, caller: Caller) -> None:
    text = (caller.source.message and caller.source.message.text) or ""

    def add(change: RoomChange) -> Markup | None:
        room, names = change.room, names_at(change.room)
        if not room.in_lobby:
            raise DeniedError(caller.t("table.use_buttons"))
        seat = int(room.menu.page) if room.menu and room.menu.page.isdecimal() else None
        typed, titles = (read_one_name(text), []) if seat else _read(caller, text)
        if not typed:
            raise DeniedError(caller.t("table.names.none"))
        if seat:
            [names[seat - 1]] = typed
        else:
            names += typed
        _post_anew(change)
        return _seat(change, caller, names, titles)

    await games.change(caller, add)


def _read(caller: Caller, text: str) -> NameList:
    try:
        return read_names(text)
    except AmbiguousListError as error:
        raise DeniedError(caller.t(error.reason, line=user_text(error.line, _MAX_QUOTED))) from None


def _seat(change: RoomChange, caller: Caller, names: list[str], titles: list[str]) -> Markup | None:
    """Says what it has left out."""
    seat_all(change, names[:MAX_PLAYERS])
    left_out = {"table.names.skipped": titles, "table.names.too_many": names[MAX_PLAYERS:]}
    notes = (
        caller.t(key, limit=MAX_PLAYERS, names=user_text(", ".join(items), _MAX_LEFT_OUT))
        for key, items in left_out.items()
        if items
    )
    return lines(caller.t, *notes) or None


def _post_anew(change: RoomChange) -> None:
    """Below what was typed."""
    room, table = change.room, table_of(change.room)
    room.postings += 1
    table.taps += 1
    room.menu = None
    table.cover()
    if table.aside is not Aside.COVER:
        table.aside = None
    change.play(Touch())


async def _show(games: Games, caller: Caller) -> None:
    await games.change(caller, _post_anew)


async def _ask(question: Aside, games: Games, caller: Caller) -> None:
    def ask(change: RoomChange) -> None:
        _post_anew(change)
        table_of(change.room).aside = question

    await games.change(caller, ask)


async def _remove(games: Games, caller: Caller) -> None:
    def remove(change: RoomChange) -> None:
        if table_of(change.room).position.step is not Step.PLAY:
            raise DeniedError(caller.t("table.use_buttons"))
        remove_player(change, caller.target(Phrases(change.room, caller.t)))
        _post_anew(change)

    await games.change(caller, remove)


async def _point_to_buttons(_games: Games, caller: Caller) -> None:
    caller.tell(caller.t("table.use_buttons"))


_AS_ANYWHERE = {
    "table",
    "start",
    "opt",
    "rules",
    "roles",
    "count",
    "config",
    "setup",
    "stats",
    USAGE,
    SETUP_BY_LINK,
}
_INSTEAD: dict[str, Handler] = {
    TALK: _take_names,
    "": _show,
    "list": _show,
    "leave": partial(_ask, Aside.CLOSE),
    "stop": partial(_ask, Aside.CLOSE),
    "restart": partial(_ask, Aside.RESTART),
    "validate": _remove,
    "drop": _remove,
}

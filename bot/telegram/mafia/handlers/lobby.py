"""A host's preparations: computer players, options, and the start."""

from dataclasses import replace

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.preferences import LANG, Preferences, load_preferences, save_preference
from bot.hosting.runner import DeniedError, NoRoomError
from bot.i18n import Translator
from bot.mafia import (
    AcceptComputers,
    Mode,
    Option,
    OptionValue,
    Prepare,
    Reason,
    Refused,
    SetComputers,
    SetOption,
    Start,
    option_name,
)
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.editor import is_secret, turn_page
from bot.telegram.mafia.names import folded
from bot.telegram.mafia.options import applies, read_option
from bot.telegram.mafia.permissions import Rights, rights_of
from bot.telegram.mafia.views.menus import allowed_values, next_value, option_list, option_state
from bot.telegram.mafia.views.phrases import Phrases, lines

_LONGEST_NUMBER = 3


async def start(games: Games, caller: Caller) -> None:
    numbers = [_number(word) for word in caller.argument.split()]
    if None in numbers or len(numbers) > 3:
        raise DeniedError(caller.t("mafia.usage.start"))
    mafia, doctor, detective = [*numbers, None, None, None][:3]
    rights = await rights_of(games, caller)
    dealt: list[tuple[int, set[int]]] = []

    def deal(change: RoomChange) -> Markup | None:
        room = change.room
        unreachable = [player for player in room.public.people if room.people[player].blocked]
        try:
            change.play(Start(rights.by, mafia, doctor != 0, detective != 0, admin=rights.admin))
        except Refused as refused:
            if refused.reason == Reason.NOT_HOST and room.public.host:
                raise DeniedError(caller.t("mafia.lobby.host_starts")) from None
            raise
        if unreachable:
            raise DeniedError(
                caller.t("mafia.join.unreachable", names=Phrases(room, caller.t).names(unreachable))
            )
        room.menu = None
        if room.group_id:
            dealt.append((room.group_id, set(room.people)))
        return None if caller.private else caller.signpost(room)

    await games.change(caller, deal)
    for group_id, players in dealt:
        games.services.replies.make_way(group_id, players)


async def set_computers(games: Games, caller: Caller) -> None:
    wanted, step = _number(caller.argument), {"+": 1, "-": -1}.get(caller.argument)
    if wanted is None and step is None:
        raise DeniedError(caller.t("mafia.usage.bots"))
    rights = await rights_of(games, caller)

    def fill(change: RoomChange) -> Markup:
        present = sum(player.computer for player in change.room.public.seats)
        count = max(0, present + (step or 0)) if wanted is None else wanted
        change.play(SetComputers(rights.by, count, admin=rights.admin))
        return caller.t("mafia.computers_set", count=count)

    await games.change(caller, fill)


async def accept_computers(games: Games, caller: Caller) -> None:
    await games.play(caller, AcceptComputers(caller.user.id))


async def option(games: Games, caller: Caller) -> None:
    """`/opt`. An admin may use it with no lobby open, since theirs are saved for the group."""
    typed = _typed_option(caller) if caller.argument else None
    rights = await rights_of(games, caller)
    try:
        if typed:
            await games.change(caller, lambda change: _set_option(change, caller.t, rights, *typed))
        else:
            await games.change(caller, lambda change: turn_page(change, caller, rights, "options"))
    except NoRoomError:
        if not rights.admin or caller.pressed:
            raise
        await _group_option(games, caller, typed)
    games.services.languages.forget((caller.room and caller.room.group_id) or caller.chat_id)


async def next_option(games: Games, caller: Caller) -> None:
    if caller.argument in tuple(Option):
        name, rights = Option(caller.argument), await rights_of(games, caller)
        await games.change(
            caller,
            lambda change: _set_option(
                change, caller.t, rights, name, next_value(change.room.public.rules, name)
            ),
        )


def _number(word: str) -> int | None:
    digits = folded(word)
    return int(digits) if digits.isdecimal() and len(digits) <= _LONGEST_NUMBER else None


def _typed_option(caller: Caller) -> tuple[str, OptionValue]:
    t = caller.t
    name, value = [*caller.argument.replace("=", " ").split(None, 1), "", ""][:2]
    try:
        return read_option(name, value)
    except Refused as refused:
        if refused.reason == Reason.UNKNOWN_OPTION:
            raise DeniedError(t("mafia.refused.unknown_option")) from None
        name = option_name(name)
        raise DeniedError(t("mafia.usage.opt", option=name, values=allowed_values(t, name))) from None


def _set_option(change: RoomChange, t: Translator, rights: Rights, name: str, value: OptionValue) -> Markup:
    room = change.room
    change.play(Prepare(rights.by, admin=rights.admin))
    _require_applies(t, name, room.public.mode)
    if name == LANG:
        room.language = str(value)
        if room.menu and room.menu.page == "language":
            room.menu = replace(room.menu, page="options")
    else:
        change.play(SetOption(rights.by, name, value, admin=rights.admin))
        if room.menu and room.menu.chat_id == room.group_id and is_secret(room, room.menu.page):
            room.menu = None
    if rights.admin and room.group_id:
        save_preference(change.tx, room.group_id, name, value)
        return t("mafia.option_saved", option=option_state(t, name, value))
    return option_state(t, name, value)


async def _group_option(games: Games, caller: Caller, typed: tuple[str, OptionValue] | None) -> None:
    t, transact = caller.t, games.runner.database.transact
    if typed:
        _require_applies(t, typed[0], Mode.GROUP)
        await transact(lambda tx: save_preference(tx, caller.chat_id, *typed))
        caller.tell(t("mafia.option_saved", option=option_state(t, *typed)))
    else:
        saved = await transact(lambda tx: load_preferences(tx, caller.chat_id))
        caller.tell(
            lines(t, t("mafia.menu.saved_options"), "", option_list(t, Preferences(saved).rules(Mode.GROUP)))
        )


def _require_applies(t: Translator, name: str, mode: Mode) -> None:
    if not applies(name, mode):
        raise DeniedError(t("mafia.refused.wrong_mode"))

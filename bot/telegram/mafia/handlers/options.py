"""Setting options: a lobby's, and those that a group's admins save for its games to come."""

from dataclasses import replace

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.messages import Button, Keyboard
from bot.hosting.preferences import ALIASES, CHAT_OPTIONS, LANG, Preferences, save_preference
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError, NoRoomError
from bot.hosting.setups import group_default, load_setups, reset_group_options, save_group_option
from bot.i18n import Translator, translator
from bot.mafia import Mode, Option, OptionValue, Prepare, Reason, Refused, SetOption, UseSetup, option_name
from bot.store.database import Transaction
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.editor import is_secret, turn_page
from bot.telegram.mafia.options import applies, read_option
from bot.telegram.mafia.permissions import Rights, require_admin, rights_of
from bot.telegram.mafia.views import option_pages as pages
from bot.telegram.mafia.views.menus import is_page
from bot.telegram.mafia.views.phrases import lines


async def option(games: Games, caller: Caller) -> None:
    """`/opt`. An admin may use it with no lobby open, since theirs are saved for the group."""
    typed = _typed_option(caller.t, caller.argument) if caller.argument else None
    if typed and typed[0] == ALIASES:
        await require_admin(games, caller)
        await _group_option(games, caller, typed)
        return
    rights = await rights_of(games, caller)
    try:
        if typed:
            await games.change(caller, lambda change: _set_option(change, caller.t, rights, *typed))
        else:
            await games.change(caller, lambda change: turn_page(change, caller, rights, pages.TYPED_PAGE))
    except NoRoomError:
        if not rights.admin or caller.pressed:
            raise
        await _group_option(games, caller, typed)
    games.services.languages.forget((caller.room and caller.room.group_id) or caller.chat_id)


async def next_option(games: Games, caller: Caller) -> None:
    if caller.argument not in tuple(Option):
        return
    name, rights = Option(caller.argument), await rights_of(games, caller)

    def set_next(change: RoomChange) -> Markup:
        value = pages.next_value(name, change.room.public.rules[name])
        return _set_option(change, caller.t, rights, name, value)

    await games.change(caller, set_next)


async def reset(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)

    def put_back(change: RoomChange) -> None:
        room, usual = change.room, Preferences.of(change.room).reset()
        change.play(
            UseSetup(rights.by, usual.rules(room.public.mode).options, usual.lineup, admin=rights.admin)
        )
        room.menu = room.menu and replace(room.menu, page=pages.OPTIONS_PAGE)
        if group_id := _group_to_save_for(change, rights):
            reset_group_options(change.tx, group_id)

    await games.change(caller, put_back)


async def configure(games: Games, caller: Caller) -> None:
    """`/config`: the open lobby's options, or else the group's own."""
    if caller.private or (caller.room and caller.room.in_lobby):
        rights = await rights_of(games, caller)
        await games.change(caller, lambda change: turn_page(change, caller, rights, pages.OPTIONS_PAGE))
    else:
        await require_admin(games, caller)
        await _show_group_page(games, caller, pages.OPTIONS_PAGE)


async def group_page_pressed(games: Games, caller: Caller) -> None:
    await require_admin(games, caller)
    action, _, argument = caller.argument.partition(" ")

    def change(tx: Transaction) -> str:
        if action == "reset":
            reset_group_options(tx, caller.chat_id)
            return pages.OPTIONS_PAGE
        if action == "opt":
            name, value = _typed_option(caller.t, argument)
        elif argument in (*Option, ALIASES):
            saved, name = group_default(tx, caller.chat_id), argument
            now = saved.options.get(name, 1) if name == ALIASES else saved.rules(Mode.GROUP)[Option(name)]
            value = pages.next_value(name, now)
        else:
            raise NoRoomError
        save_group_option(tx, caller.chat_id, name, value)
        return pages.tab_of(name)

    page = argument if action == "menu" else await games.runner.database.transact(change)
    games.services.languages.forget(caller.chat_id)
    await _show_group_page(games, caller, page)


async def _show_group_page(games: Games, caller: Caller, page: str) -> None:
    saved = await games.runner.database.transact(lambda tx: group_default(tx, caller.chat_id))
    t = translator(str(saved.options.get(LANG, caller.t.language)))

    def button(label: str, action: str, argument: str) -> Button:
        return free_button(label, "config", f"{action} {argument}")

    if page not in pages.SETTINGS_PAGES:
        caller.replace_shown(t("lobby.config.closed"))
        return
    chat_options = {LANG: t.language, ALIASES: saved.options.get(ALIASES, 1)}
    html, keyboard = pages.settings_page(t, saved.rules(Mode.GROUP), chat_options, page, button)
    done: Keyboard = [[free_button(t.plain("mafia.button.done"), "config", "menu", "primary")]]
    caller.replace_shown(lines(t, html, "", t("lobby.config.note")), keyboard + done)


def _typed_option(t: Translator, typed: str) -> tuple[str, OptionValue]:
    name, value = [*typed.replace("=", " ").split(None, 1), "", ""][:2]
    try:
        return read_option(name, value)
    except Refused as refused:
        if refused.reason == Reason.UNKNOWN_OPTION:
            raise DeniedError(t("mafia.refused.unknown_option")) from None
        name = option_name(name)
        raise DeniedError(t("mafia.usage.opt", option=name, values=pages.allowed_values(t, name))) from None


def _set_option(change: RoomChange, t: Translator, rights: Rights, name: str, value: OptionValue) -> Markup:
    room, state = change.room, pages.option_state(t, name, value)
    change.play(Prepare(rights.by, admin=rights.admin))
    _require_applies(t, name, room.public.mode)
    if name == LANG:
        room.language = str(value)
    else:
        change.play(SetOption(rights.by, name, value, admin=rights.admin))
    _follow_with_menu(room, name)
    if group_id := _group_to_save_for(change, rights, name):
        save_preference(change.tx, group_id, name, value)
        return t("mafia.option_saved", option=state)
    return state


def _group_to_save_for(change: RoomChange, rights: Rights, option: str | None = None) -> int | None:
    """An admin's choices are the group's. A default set-up stays as saved, whatever one lobby makes of it."""
    group_id = change.room.group_id if rights.admin else None
    has_default = group_id and option not in CHAT_OPTIONS and load_setups(change.tx, group_id).default
    return None if has_default else group_id


def _follow_with_menu(room: Room, changed: str) -> None:
    if not (menu := room.menu):
        return
    has_picked = menu.page == pages.QUICK_SCENARIO_PAGE and changed == Option.SCENARIO
    if (
        has_picked
        or not (is_page(room.public, menu.page) or room.table)
        or (menu.chat_id == room.group_id and is_secret(room, menu.page))
    ):
        room.menu = None
    elif (menu.page, changed) in ((pages.LANGUAGE_PAGE, LANG), (pages.SCENARIO_PAGE, Option.SCENARIO)):
        room.menu = replace(menu, page=pages.OPTIONS_PAGE)


async def _group_option(games: Games, caller: Caller, typed: tuple[str, OptionValue] | None) -> None:
    t, transact = caller.t, games.runner.database.transact
    if typed:
        _require_applies(t, typed[0], Mode.GROUP)
        await transact(lambda tx: save_group_option(tx, caller.chat_id, *typed))
        caller.tell(t("mafia.option_saved", option=pages.option_state(t, *typed)))
    else:
        saved = await transact(lambda tx: group_default(tx, caller.chat_id))
        caller.tell(lines(t, t("lobby.config.typed"), "", pages.option_list(t, saved.rules(Mode.GROUP))))


def _require_applies(t: Translator, name: str, mode: Mode) -> None:
    if not applies(name, mode):
        raise DeniedError(t("mafia.refused.wrong_mode"))

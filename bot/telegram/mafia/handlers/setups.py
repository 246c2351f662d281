"""Set-ups: a group's named ones, and the links that carry any."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from aiogram.methods import DeleteMessage
from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.messages import Button
from bot.hosting.preferences import Preferences, load_preferences
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError
from bot.hosting.setup_codes import SETUP_LINK, read_code, write_code
from bot.hosting.setups import MAX_SETUPS, Setups, load_setups, save_setups
from bot.i18n import translator
from bot.mafia import Disclosure, Mode, Option, UseSetup
from bot.store.database import Transaction
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers import joining, venues
from bot.telegram.mafia.handlers.table.seating import new_table
from bot.telegram.mafia.names import MAX_NAME, folded, tidy_name
from bot.telegram.mafia.permissions import require_admin, rights_of
from bot.telegram.mafia.views.phrases import shown_name
from bot.telegram.mafia.views.scenarios import scenario_name
from bot.telegram.mafia.views.setups import name_tag, setup_card, setups_page
from bot.telegram.updates.incoming import Press


async def setup_command(games: Games, caller: Caller) -> None:
    """`/setup` alone, with `save` and a name, or with the name or the link of one to play."""
    word, name = [*caller.argument.split(None, 1), "", ""][:2]
    if f"={SETUP_LINK}" in word:
        await follow_link(games, replace(caller, argument=word.rpartition("=")[2]))
    elif word.lower() == "save":
        await _save(games, caller, name)
    elif caller.private:
        await _share(games, caller, await _lobbys_setup(games, caller))
    elif not word:
        await _show_list(games, caller, anew=True)
    else:
        saved = {folded(name): setup for name, setup in (await _load(games, caller)).named.items()}
        if folded(caller.argument) not in saved:
            raise DeniedError(caller.t("lobby.setups.unknown"))
        await _play(games, caller, saved[folded(caller.argument)])


async def open_list(games: Games, caller: Caller) -> None:
    await setup_command(games, replace(caller, argument=""))


async def list_pressed(games: Games, caller: Caller) -> None:
    action, _, tag = caller.argument.partition(" ")
    if action == "save":
        await _save(games, caller, "")
    elif action == "list":
        await _show_list(games, caller)
    elif action == "close" and caller.source.message:
        games.services.api.fire(
            DeleteMessage(chat_id=caller.chat_id, message_id=caller.source.message.message_id)
        )
    elif not tag:
        await _share(games, caller, await _lobbys_setup(games, caller))
    else:
        await _saved_pressed(games, caller, action, tag)


async def follow_link(games: Games, caller: Caller) -> None:
    setup = _read(caller, caller.argument.removeprefix(SETUP_LINK))
    await (_share if caller.private else _play)(games, caller, setup)


async def card_pressed(games: Games, caller: Caller) -> None:
    """The way to play is one letter, since the code leaves room for no more."""
    way, setup = caller.argument[:1], _read(caller, caller.argument[1:])
    room = await games.find(caller)
    if way == "l" or not caller.private:
        await _play(games, caller, setup)
    elif room:
        raise DeniedError(caller.t("mafia.join.elsewhere"))
    elif way == "t":
        table = new_table(setup, caller.user.id, caller.t.language, games.runner.clock.now())
        await games.change(caller, lambda _change: None, opening=lambda _tx: table)
    else:
        await venues.private_game(games, caller, setup)


async def _saved_pressed(games: Games, caller: Caller, action: str, tag: str) -> None:
    t, named = caller.t, (await _load(games, caller)).named
    name = next((name for name in named if name_tag(name) == tag), None)
    if name is None:
        raise DeniedError(t("lobby.setups.unknown"))
    if action == "use":
        await _play(games, caller, named[name])
        return
    if action != "link" or _is_secret(named[name]):
        await require_admin(games, caller)

    def toggle_default(setups: Setups) -> None:
        setups.default = name if setups.default != name and name in setups.named else None

    def delete(setups: Setups) -> None:
        setups.named.pop(name, None)
        setups.default = None if setups.default == name else setups.default

    if action == "link":
        await _share(games, caller, named[name])
    elif action == "delete":
        keep = free_button(t.plain("lobby.button.keep"), "setup", "list")
        erase = free_button(t.plain("lobby.button.erase"), "setup", f"erase {tag}", "danger")
        caller.replace_shown(
            t("lobby.setups.delete", name=shown_name(name, t.right_to_left)), [[keep, erase]]
        )
    else:
        await _change_list(games, caller, delete if action == "erase" else toggle_default)


async def _save(games: Games, caller: Caller, typed: str) -> None:
    """Under the name of one that is saved, it replaces that one. With no name it gets its scenario's."""
    await require_admin(games, caller)
    t, setup, name = caller.t, await _lobbys_setup(games, caller), tidy_name(typed)
    if len(name) > MAX_NAME or (typed and not name):
        raise DeniedError(t("lobby.setups.bad_name", most=MAX_NAME))

    def add(setups: Setups) -> None:
        taken = {folded(each): each for each in setups.named}
        stem = scenario_name(t, setup.rules(Mode.GROUP).scenario).unescape()
        numbered = (f"{stem} {t.number(number)}" if number > 1 else stem for number in count(1))
        chosen = name or next(each for each in numbered if folded(each) not in taken)
        setups.named[taken.get(folded(chosen), chosen)] = setup
        if len(setups.named) > MAX_SETUPS:
            raise DeniedError(t("lobby.setups.full", most=MAX_SETUPS), [])

    await _change_list(games, caller, add)


async def _change_list(games: Games, caller: Caller, edit: Callable[[Setups], None]) -> None:
    def change(tx: Transaction) -> None:
        setups = load_setups(tx, caller.chat_id)
        edit(setups)
        save_setups(tx, caller.chat_id, setups)

    await games.runner.database.transact(change)
    await _show_list(games, caller)


async def _show_list(games: Games, caller: Caller, *, anew: bool = False) -> None:
    room = await games.find(caller)
    language = room.language if room else await games.services.languages.saved(caller.chat_id)
    page = setups_page(translator(language or caller.t.language), await _load(games, caller))
    (caller.show if anew else caller.replace_shown)(*page)


async def _play(games: Games, caller: Caller, setup: Preferences) -> None:
    """In the caller's lobby, or in a group's new one."""
    room = await games.find(caller)
    group_id = room.group_id if room else None if caller.private else caller.chat_id
    if group_id:
        setup = setup.instead_of(
            await games.runner.database.transact(lambda tx: load_preferences(tx, group_id))
        )
    if group_id and room is None:
        await joining.open_or_show(games, caller, setup)
        return
    rights = await rights_of(games, caller)

    def use(change: RoomChange) -> Markup:
        rules = setup.rules(change.room.public.mode)
        change.play(UseSetup(rights.by, rules.options, setup.lineup, admin=rights.admin))
        change.room.menu = None  # it may show roles that are now a secret
        return caller.t("lobby.setups.in_use", scenario=scenario_name(caller.t, rules.scenario))

    await games.change(caller, use)


async def _share(games: Games, caller: Caller, setup: Preferences) -> None:
    """In private, where the card costs the group no message and shows it no role."""
    t, services, code = caller.t, games.services, write_code(setup)
    if code is None:
        raise DeniedError(t("lobby.setups.too_long"))
    link = services.deep_link(SETUP_LINK + code)
    if not caller.private and isinstance(caller.source, Press):
        caller.source.answer(url=link)
        return
    room = await games.find(caller)
    ways = (
        {"l": "lobby.button.use_here"}
        if room and room.in_lobby
        else {"t": "mafia.button.table", "p": "mafia.button.private"}
    )
    in_group = Button(t.plain("lobby.button.in_group"), url=link.replace("?start=", "?startgroup=", 1))
    buttons = [free_button(t.plain(label), "s", way + code) for way, label in ways.items()]
    caller.show(setup_card(t, read_code(code) or setup, link), [buttons, [in_group]])


async def _lobbys_setup(games: Games, caller: Caller) -> Preferences:
    room = await games.find(caller)
    if room is None:
        raise DeniedError(caller.t("lobby.setups.no_lobby"), [])
    setup = _setup_of(room)
    if (
        _is_secret(setup)
        and caller.user.id != room.public.host
        and not (await rights_of(games, caller)).admin
    ):
        raise DeniedError(caller.t("mafia.setup.closed"))
    if _is_secret(setup) and not (room.in_lobby or room.table):
        raise DeniedError(caller.t("mafia.setup.closed"))
    return setup


def _setup_of(room: Room) -> Preferences:
    rules = room.public.rules
    return Preferences(rules.options | {Option.SCENARIO.value: rules.scenario}, Preferences.of(room).lineup)


def _is_secret(setup: Preferences) -> bool:
    return setup.rules(Mode.GROUP)[Option.SETUP] != Disclosure.OPEN


def _read(caller: Caller, code: str) -> Preferences:
    if (setup := read_code(code)) is None:
        raise DeniedError(caller.t("lobby.setups.bad_link"))
    return setup


async def _load(games: Games, caller: Caller) -> Setups:
    return await games.runner.database.transact(lambda tx: load_setups(tx, caller.chat_id))

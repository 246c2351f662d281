"""A lobby's menu: where its pages show, and the buttons that edit the roles."""

from dataclasses import replace

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.room import Menu, Room
from bot.hosting.runner import DeniedError
from bot.mafia import Disclosure, Option, Prepare, SetRole, ToggleAttribute, UsePreset
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.permissions import Rights, rights_of
from bot.telegram.mafia.views.menus import is_page
from bot.telegram.mafia.views.option_pages import SETTINGS_PAGES
from bot.telegram.mafia.views.phrases import Phrases


async def open_menu(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)
    await games.change(caller, lambda change: turn_page(change, caller, rights, caller.argument))


async def count_role(games: Games, caller: Caller) -> None:
    role, _, sign = caller.argument.partition(" ")
    rights = await rights_of(games, caller)

    def recount(change: RoomChange) -> Markup:
        count = max(0, change.room.views.setup.counts.get(role, 0) + (1 if sign == "+" else -1))
        change.play(SetRole(rights.by, role, count, admin=rights.admin))
        return Phrases(change.room, caller.t).role(role) + f" ×{caller.t.number(count)}"

    await games.change(caller, recount)


async def toggle_attribute(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)
    await games.play(caller, ToggleAttribute(rights.by, caller.argument, admin=rights.admin))


async def use_preset(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)
    await games.play(caller, UsePreset(rights.by, admin=rights.admin))


async def use_nearest(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)

    def mend(change: RoomChange) -> None:
        change.play(Prepare(rights.by, admin=rights.admin))
        views = change.room.views
        for role, count in views.remedy.counts.items() if views.setup.fault else ():
            change.play(SetRole(rights.by, role, count, admin=rights.admin))

    await games.change(caller, mend)


def turn_page(change: RoomChange, caller: Caller, rights: Rights, page: str) -> Markup | None:
    change.play(Prepare(rights.by, admin=rights.admin))
    room, menu = change.room, change.room.menu
    if not is_page(room.public, page):
        room.menu = None
        return None
    chat_id = _private_chat(room, caller) if is_secret(room, page) else caller.chat_id
    if menu and caller.pressed and menu.chat_id == chat_id == caller.chat_id:
        room.menu = replace(menu, page=page)
    else:
        room.menu = Menu(chat_id, page, posting=caller.source.update_id)
    if chat_id != caller.chat_id:
        return caller.t("mafia.menu.in_private")
    return None if caller.private else caller.signpost(room)


def is_secret(room: Room, page: str) -> bool:
    """Whether the page would show a group a set-up that is not to be announced."""
    hidden = room.group_id is not None and room.public.rules[Option.SETUP] != Disclosure.OPEN
    return hidden and page not in SETTINGS_PAGES


def _private_chat(room: Room, caller: Caller) -> int:
    """Only a player's leads to the room, so an admin with no seat has nowhere to edit a secret."""
    t, user_id = caller.t, caller.user.id
    if not room.public.find(user_id):
        raise DeniedError(t("mafia.setup.closed") + " " + t("mafia.refused.not_playing"))
    if room.people[user_id].blocked:
        raise DeniedError(t("mafia.join.unreachable", names=Phrases(room, t).name(user_id)))
    return user_id

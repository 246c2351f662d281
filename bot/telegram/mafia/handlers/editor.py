"""A lobby's menu: where its pages show, and the buttons that edit the roles."""

from dataclasses import replace

from markupsafe import Markup

from bot.hosting.host import DeniedError
from bot.hosting.room import Menu, Room
from bot.hosting.turn import Turn
from bot.mafia.commands import Prepare, SetRole, ToggleAttribute, UsePreset
from bot.mafia.options import Disclosure
from bot.mafia.roles import Attribute, Role
from bot.mafia.setups import setup
from bot.telegram.mafia.desk import Caller, Desk, Rights
from bot.telegram.mafia.views.menus import PAGES, SETTINGS_PAGES
from bot.telegram.mafia.views.words import Words, role_label


async def open_menu(desk: Desk, caller: Caller) -> None:
    rights = await desk.rights(caller)
    await desk.change(caller, lambda turn: turn_page(turn, caller, rights, caller.argument))


async def count_role(desk: Desk, caller: Caller) -> None:
    name, _, sign = caller.argument.partition(" ")
    if name not in tuple(Role):
        return
    role, rights = Role(name), await desk.rights(caller)

    def recount(turn: Turn) -> Markup:
        count = max(0, setup(turn.room.game).counts.get(role, 0) + (1 if sign == "+" else -1))
        turn.play(SetRole(rights.by, role, count, admin=rights.admin))
        return role_label(caller.t, role) + f" ×{caller.t.number(count)}"

    await desk.change(caller, recount)


async def toggle_attribute(desk: Desk, caller: Caller) -> None:
    if caller.argument in tuple(Attribute):
        rights = await desk.rights(caller)
        await desk.play(caller, ToggleAttribute(rights.by, Attribute(caller.argument), admin=rights.admin))


async def use_preset(desk: Desk, caller: Caller) -> None:
    rights = await desk.rights(caller)
    await desk.play(caller, UsePreset(rights.by, admin=rights.admin))


def turn_page(turn: Turn, caller: Caller, rights: Rights, page: str) -> Markup | None:
    turn.play(Prepare(rights.by, admin=rights.admin))
    room, menu = turn.room, turn.room.menu
    if page not in PAGES:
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
    hidden = room.group_id is not None and room.game.rules.setup is not Disclosure.OPEN
    return hidden and page not in SETTINGS_PAGES


def _private_chat(room: Room, caller: Caller) -> int:
    """Only a player's leads to the room, so an admin with no seat has nowhere to edit a secret."""
    t, user_id = caller.t, caller.user.id
    if not room.game.find(user_id):
        raise DeniedError(t("mafia.setup.closed") + " " + t("mafia.refused.not_playing"))
    if room.people[user_id].blocked:
        raise DeniedError(t("mafia.join.unreachable", names=Words(room, t).name(user_id)))
    return user_id

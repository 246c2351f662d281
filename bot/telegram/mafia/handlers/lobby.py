"""A host's preparations: computer players, options, and the start."""

from dataclasses import replace

from markupsafe import Markup

from bot.hosting.host import DeniedError, NoRoomError
from bot.hosting.preferences import load_preferences, save_preference
from bot.hosting.turn import Turn
from bot.i18n import Translator
from bot.mafia.commands import AcceptComputers, Prepare, SetComputers, SetOption, Start
from bot.mafia.options import Mode, Option, OptionValue, option_name
from bot.mafia.refusals import Reason, Refused
from bot.telegram.mafia.desk import Caller, Desk, Rights
from bot.telegram.mafia.handlers.editor import is_secret, turn_page
from bot.telegram.mafia.names import folded
from bot.telegram.mafia.options import LANG, applies, read_option
from bot.telegram.mafia.views.menus import allowed_values, next_value, option_list, option_state
from bot.telegram.mafia.views.words import Words, lines

_LONGEST_NUMBER = 3


async def start(desk: Desk, caller: Caller) -> None:
    numbers = [_number(word) for word in caller.argument.split()]
    if None in numbers or len(numbers) > 3:
        raise DeniedError(caller.t("mafia.usage.start"))
    mafia, doctor, detective = [*numbers, None, None, None][:3]
    rights = await desk.rights(caller)

    def deal(turn: Turn) -> Markup | None:
        room = turn.room
        unreachable = [player.id for player in room.game.people if room.people[player.id].blocked]
        try:
            turn.play(Start(rights.by, mafia, doctor != 0, detective != 0, admin=rights.admin))
        except Refused as refused:
            if refused.reason is Reason.NOT_HOST and room.game.host:
                raise DeniedError(caller.t("mafia.lobby.host_starts")) from None
            raise
        if unreachable:
            raise DeniedError(
                caller.t("mafia.join.unreachable", names=Words(room, caller.t).names(unreachable))
            )
        room.menu = None
        return None if caller.private else caller.signpost(room)

    await desk.change(caller, deal)


async def set_computers(desk: Desk, caller: Caller) -> None:
    wanted, change = _number(caller.argument), {"+": 1, "-": -1}.get(caller.argument)
    if wanted is None and change is None:
        raise DeniedError(caller.t("mafia.usage.bots"))
    rights = await desk.rights(caller)

    def fill(turn: Turn) -> Markup:
        present = sum(player.computer for player in turn.room.game.players)
        count = max(0, present + (change or 0)) if wanted is None else wanted
        turn.play(SetComputers(rights.by, count, admin=rights.admin))
        return caller.t("mafia.computers_set", count=count)

    await desk.change(caller, fill)


async def accept_computers(desk: Desk, caller: Caller) -> None:
    await desk.play(caller, AcceptComputers(caller.user.id))


async def option(desk: Desk, caller: Caller) -> None:
    """`/opt`. An admin may use it with no lobby open, since theirs are saved for the group."""
    typed = _typed_option(caller) if caller.argument else None
    rights = await desk.rights(caller)
    try:
        if typed:
            await desk.change(caller, lambda turn: _set_option(turn, caller.t, rights, *typed))
        else:
            await desk.change(caller, lambda turn: turn_page(turn, caller, rights, "options"))
    except NoRoomError:
        if not rights.admin or caller.pressed:
            raise
        await _group_option(desk, caller, typed)


async def next_option(desk: Desk, caller: Caller) -> None:
    if caller.argument in tuple(Option):
        name, rights = Option(caller.argument), await desk.rights(caller)
        await desk.change(
            caller,
            lambda turn: _set_option(turn, caller.t, rights, name, next_value(turn.room.game.options, name)),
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
        if refused.reason is Reason.UNKNOWN_OPTION:
            raise DeniedError(t("mafia.refused.unknown_option")) from None
        name = option_name(name)
        raise DeniedError(t("mafia.usage.opt", option=name, values=allowed_values(t, name))) from None


def _set_option(turn: Turn, t: Translator, rights: Rights, name: str, value: OptionValue) -> Markup:
    room = turn.room
    turn.play(Prepare(rights.by, admin=rights.admin))
    _require_applies(t, name, room.game.mode)
    if name == LANG:
        room.language = str(value)
        if room.menu and room.menu.page == "language":
            room.menu = replace(room.menu, page="options")
    else:
        turn.play(SetOption(rights.by, name, value, admin=rights.admin))
        if room.menu and room.menu.chat_id == room.group_id and is_secret(room, room.menu.page):
            room.menu = None
    if rights.admin and room.group_id:
        save_preference(turn.tx, room.group_id, name, value)
        return t("mafia.option_saved", option=option_state(t, name, value))
    return option_state(t, name, value)


async def _group_option(desk: Desk, caller: Caller, typed: tuple[str, OptionValue] | None) -> None:
    t, transact = caller.t, desk.host.database.transact
    if typed:
        _require_applies(t, typed[0], Mode.GROUP)
        await transact(lambda tx: save_preference(tx, caller.chat_id, *typed))
        caller.tell(t("mafia.option_saved", option=option_state(t, *typed)))
    else:
        saved = await transact(lambda tx: load_preferences(tx, caller.chat_id))
        caller.tell(lines(t, t("mafia.menu.saved_options"), "", option_list(t, saved, Mode.GROUP)))


def _require_applies(t: Translator, name: str, mode: Mode) -> None:
    if not applies(name, mode):
        raise DeniedError(t("mafia.refused.wrong_mode"))

"""The ways in that mean different things in different places: `/mafia`, `/start` and Play again."""

from bot.hosting.host import DeniedError
from bot.mafia.options import Mode
from bot.telegram.mafia.desk import Caller, Desk, Handler
from bot.telegram.mafia.handlers import joining, lobby, playing, venues
from bot.telegram.mafia.options import Preferences
from bot.telegram.mafia.views.ending import REMATCH_ID_LENGTH
from bot.telegram.mafia.views.prompts import prompts


async def bare_mafia(desk: Desk, caller: Caller) -> None:
    if not caller.private:
        await joining.open_or_show(desk, caller)
    elif caller.room:
        await back_to_game(desk, caller)
    else:
        venues.offer_ways_to_play(desk, caller)


async def back_to_game(desk: Desk, caller: Caller) -> None:
    """Brings what the player needs now to the foot of their private chat."""
    await joining.show_board(desk, caller)
    words = await desk.look(caller)
    if words.room.group_id and words.room.in_lobby:
        caller.tell(caller.t("mafia.joined.group"))
    elif words.room.group_id and not prompts(words, caller.user.id):
        await playing.my_role(desk, caller)


def start_handler(caller: Caller) -> Handler | None:
    """What `/start` means here, or None where it is help."""
    if caller.private and caller.argument.startswith(joining.JOIN_LINK):
        return joining.join_by_link
    if caller.private and caller.argument.startswith(venues.CODE_LINK):
        return venues.join_by_code
    if caller.private and caller.argument == "mafia":
        return bare_mafia
    room = caller.room
    if room is None or caller.argument == "help":
        return None
    if caller.private and room.group_id:
        person = room.people[caller.user.id]
        return back_to_game if caller.argument == "game" or person.blocked else None
    return lobby.start if room.in_lobby and room.game.mode is not Mode.PUBLIC else None


async def play_again(desk: Desk, caller: Caller) -> None:
    rematch_id, packed = caller.argument[:REMATCH_ID_LENGTH], caller.argument[REMATCH_ID_LENGTH:]
    try:
        preferences = Preferences.unpack(packed)
    except ValueError:
        raise DeniedError(caller.t("mafia.stale_button")) from None
    if not caller.private:
        await joining.open_or_show(desk, caller, preferences)
    else:
        await venues.enter_private(desk, caller, desk.services.keys.sign("rematch", rematch_id), preferences)


async def join_here_or_by_code(desk: Desk, caller: Caller) -> None:
    await (venues.join_by_code if caller.private else joining.join)(desk, caller)


def in_private(handler: Handler) -> Handler:
    async def checked(desk: Desk, caller: Caller) -> None:
        if not caller.private:
            raise DeniedError(caller.t("mafia.without_group", link=desk.services.deep_link("mafia")))
        await handler(desk, caller)

    return checked

"""The ways in that mean different things in different places: `/mafia`, `/start` and Play again."""

from bot.hosting.runner import DeniedError
from bot.mafia.options import Mode
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.handlers import joining, lobby, playing, venues
from bot.telegram.mafia.options import Preferences
from bot.telegram.mafia.views.ending import REMATCH_ID_LENGTH
from bot.telegram.mafia.views.prompts import prompts


async def bare_mafia(games: Games, caller: Caller) -> None:
    if not caller.private:
        await joining.open_or_show(games, caller)
    elif caller.room:
        await back_to_game(games, caller)
    else:
        venues.offer_ways_to_play(games, caller)


async def back_to_game(games: Games, caller: Caller) -> None:
    """Brings what the player needs now to the foot of their private chat."""
    await joining.show_board(games, caller)
    words = await games.look(caller)
    if words.room.group_id and words.room.in_lobby:
        caller.tell(caller.t("mafia.joined.group"))
    elif words.room.group_id and not prompts(words, caller.user.id):
        await playing.my_role(games, caller)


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


async def play_again(games: Games, caller: Caller) -> None:
    rematch_id, packed = caller.argument[:REMATCH_ID_LENGTH], caller.argument[REMATCH_ID_LENGTH:]
    try:
        preferences = Preferences.unpack(packed)
    except ValueError:
        raise DeniedError(caller.t("mafia.stale_button")) from None
    if not caller.private:
        await joining.open_or_show(games, caller, preferences)
    else:
        await venues.enter_private(
            games, caller, games.services.keys.sign("rematch", rematch_id), preferences
        )


async def join_here_or_by_code(games: Games, caller: Caller) -> None:
    await (venues.join_by_code if caller.private else joining.join)(games, caller)


def in_private(handler: Handler) -> Handler:
    async def checked(games: Games, caller: Caller) -> None:
        if not caller.private:
            raise DeniedError(caller.t("mafia.without_group", link=games.services.deep_link("mafia")))
        await handler(games, caller)

    return checked

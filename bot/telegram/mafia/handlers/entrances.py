"""The ways in that mean different things in different places: `/mafia`, `/start` and Play again."""

from bot.hosting.preferences import Preferences
from bot.hosting.rematches import TOKEN_LENGTH, load_rematch
from bot.hosting.runner import DeniedError
from bot.mafia import Mode
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.handlers import joining, last_words, playing, venues
from bot.telegram.mafia.handlers.verbs import BACK_TO_GAME, JOIN_BY_CODE, JOIN_BY_LINK, LAST_WORDS
from bot.telegram.mafia.released_buttons import unpack_preferences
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
    phrases = await games.look(caller)
    if phrases.room.group_id and phrases.room.in_lobby:
        caller.tell(caller.t("mafia.joined.group"))
    elif phrases.room.group_id and not prompts(phrases, caller.user.id):
        await playing.my_role(games, caller)


def start_verb(caller: Caller) -> str | None:
    """What `/start` means here, or None where it is help."""
    if caller.private and caller.argument.startswith(joining.JOIN_LINK):
        return JOIN_BY_LINK
    if caller.private and caller.argument.startswith(venues.CODE_LINK):
        return JOIN_BY_CODE
    if caller.private and caller.argument == "mafia":
        return ""
    if caller.private and caller.argument == last_words.LINK:
        return LAST_WORDS
    room = caller.room
    if room is None or caller.argument == "help":
        return None
    if caller.private and room.group_id:
        person = room.people[caller.user.id]
        return BACK_TO_GAME if caller.argument == "game" or person.blocked else None
    return "start" if room.in_lobby and room.public.mode is not Mode.PUBLIC else None


async def rematch_preferences(games: Games, caller: Caller, token: str, packed: str) -> Preferences:
    """A released button carried them `packed`. Once a token has expired, a lobby opens with the defaults."""
    if packed:
        try:
            return unpack_preferences(packed)
        except ValueError:
            raise DeniedError(caller.t("mafia.stale_button")) from None
    now = games.runner.clock.now()
    return await games.runner.database.transact(lambda tx: load_rematch(tx, token, now)) or Preferences()


async def play_again(games: Games, caller: Caller) -> None:
    token, packed = caller.argument[:TOKEN_LENGTH], caller.argument[TOKEN_LENGTH:]
    if len(token) < TOKEN_LENGTH:
        raise DeniedError(caller.t("mafia.stale_button"))
    preferences = await rematch_preferences(games, caller, token, packed)
    if not caller.private:
        await joining.open_or_show(games, caller, preferences)
    else:
        # The token leads everyone who presses to the same private lobby.
        await venues.enter_private(games, caller, games.services.keys.sign("rematch", token), preferences)


async def join_here_or_by_code(games: Games, caller: Caller) -> None:
    await (venues.join_by_code if caller.private else joining.join)(games, caller)


def in_private(handler: Handler) -> Handler:
    async def checked(games: Games, caller: Caller) -> None:
        if not caller.private:
            raise DeniedError(caller.t("mafia.without_group", link=games.services.deep_link("mafia")))
        await handler(games, caller)

    return checked

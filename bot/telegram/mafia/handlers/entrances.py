"""The ways in that mean different things in different places: `/mafia`, `/start` and Play again."""

from bot.hosting.preferences import Preferences
from bot.hosting.rematches import REMATCHES, TOKEN_LENGTH
from bot.hosting.runner import DeniedError
from bot.hosting.setup_codes import SETUP_LINK
from bot.hosting.setups import group_default
from bot.mafia import Mode, Option, SetOption
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.handlers import joining, last_words, playing, venues
from bot.telegram.mafia.handlers.member_links import JOIN_LINK
from bot.telegram.mafia.handlers.verbs import JOIN_BY_CODE, JOIN_BY_LINK, LAST_WORDS, SETUP_BY_LINK
from bot.telegram.mafia.released_buttons import unpack_preferences
from bot.telegram.mafia.views.prompts import prompts

_WIDEST_SCENARIO = "grand"


async def bare_mafia(games: Games, caller: Caller) -> None:
    if not caller.private:
        await joining.open_or_show(games, caller)
    elif caller.room:
        await back_to_game(games, caller)
    else:
        venues.offer_ways_to_play(games, caller)


async def widest_game(games: Games, caller: Caller) -> None:
    """`/startchaos`. From its host, it also turns an open lobby into one."""
    room, user_id = caller.room, caller.user.id
    if room and room.in_lobby and room.public.host == user_id:
        await games.play(caller, SetOption(user_id, Option.SCENARIO, _WIDEST_SCENARIO))
    elif room:
        await bare_mafia(games, caller)
    elif caller.private:
        await venues.private_game(games, caller, Preferences({Option.SCENARIO: _WIDEST_SCENARIO}))
    else:
        usual = await games.runner.database.transact(lambda tx: group_default(tx, caller.chat_id))
        await joining.open_or_show(games, caller, usual.with_option(Option.SCENARIO, _WIDEST_SCENARIO))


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
    if caller.private and caller.argument.startswith(JOIN_LINK):
        return JOIN_BY_LINK
    if caller.private and caller.argument.startswith(venues.CODE_LINK):
        return JOIN_BY_CODE
    if caller.argument.startswith(SETUP_LINK):
        return SETUP_BY_LINK
    if caller.private and caller.argument == "mafia":
        return ""
    if caller.private and caller.argument == last_words.LINK:
        return LAST_WORDS
    room = caller.room
    if room is None or caller.argument == "help":
        return None
    if caller.private and (room.group_id or not room.in_lobby or room.public.mode is Mode.PUBLIC):
        return ""
    return "start" if room.in_lobby else None


async def rematch_preferences(games: Games, caller: Caller, token: str, packed: str) -> Preferences:
    """A released button carried them `packed`. Once a token has expired, a lobby opens with the defaults."""
    if packed:
        try:
            return unpack_preferences(packed)
        except ValueError:
            raise DeniedError(caller.t("mafia.stale_button")) from None
    now = games.runner.clock.now()
    rematch = await games.runner.database.transact(lambda tx: REMATCHES.load(tx, token, now))
    return rematch.preferences if rematch else Preferences()


async def play_again(games: Games, caller: Caller) -> None:
    token, packed = caller.argument[:TOKEN_LENGTH], caller.argument[TOKEN_LENGTH:]
    if len(token) < TOKEN_LENGTH:
        raise DeniedError(caller.t("mafia.stale_button"))
    preferences = await rematch_preferences(games, caller, token, packed)
    if not caller.private:
        await joining.open_or_show(games, caller, preferences, token)
    else:
        # The token leads everyone who presses to the same private lobby.
        secret = games.services.keys.sign("rematch", token)
        await venues.enter_private(games, caller, secret, preferences, token)


async def join_here_or_by_code(games: Games, caller: Caller) -> None:
    await (venues.join_by_code if caller.private else joining.join)(games, caller)


def in_private(handler: Handler) -> Handler:
    async def checked(games: Games, caller: Caller) -> None:
        if not caller.private:
            raise DeniedError(caller.t("mafia.without_group", link=games.services.deep_link("mafia")))
        await handler(games, caller)

    return checked

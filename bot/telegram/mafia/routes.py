"""Every Mafia command and button, and the handler behind it."""

from dataclasses import replace
from functools import partial

from bot.hosting.chat_events import ChatEvents
from bot.hosting.preferences import has_aliases
from bot.hosting.room import UnreadableRoomError
from bot.hosting.runner import DeniedError, NoRoomError, SeatedElsewhereError
from bot.telegram.mafia import confirming, group_watch
from bot.telegram.mafia.buttons import FREE_ROUTE, GAME_ROUTE, PICK, UNPICK, read_game_button
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.handlers import (
    after_game,
    choosing,
    editor,
    entrances,
    evening,
    joining,
    last_words,
    learning,
    leaving,
    lobby,
    membership,
    muting,
    options,
    playing,
    refereeing,
    setups,
    solo,
    statements,
    strays,
    unreadable,
    venues,
)
from bot.telegram.mafia.handlers.choosing import typed_choice
from bot.telegram.mafia.handlers.entrances import in_private
from bot.telegram.mafia.handlers.playing import secret
from bot.telegram.mafia.handlers.table import commands as table
from bot.telegram.mafia.handlers.verbs import (
    JOIN_BY_CODE,
    JOIN_BY_LINK,
    LAST_WORDS,
    SETUP_BY_LINK,
    TALK,
    USAGE,
    WIDEST_GAME,
)
from bot.telegram.mafia.table.keys import TAP
from bot.telegram.mafia.views.solo import SOLO
from bot.telegram.mafia.views.statements import BY_PEOPLE, MAKE, OFFER
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.telegram.updates.router import MessageHandler, Routes

# Each works as /verb, as !verb and as /mafia verb.
_VERBS: dict[str, Handler] = {
    "register": joining.join,
    "leave": after_game.leave_game_or_talk,
    "start": lobby.start,
    "restart": refereeing.restart,
    "list": playing.list_players,
    "count": playing.count_players,
    "vote": playing.show_tally,
    "kill": secret(typed_choice("kill")),
    "heal": secret(typed_choice("heal")),
    "whois": secret(typed_choice("whois")),
    "sleep": secret(typed_choice("sleep")),
    "punish": typed_choice("punish"),
    "wish": last_words.wish,
    "timeout": playing.timeout,
    "drop": refereeing.drop,
    "validate": refereeing.validate,
    "extend": refereeing.extend,
    "opt": options.option,
}
_TYPED_OR_PRESSED: dict[str, Handler] = {
    "rules": learning.explain_rules,
    "roles": learning.explain_roles,
    "quick": in_private(venues.quick_play),
    "public": in_private(venues.public_games),
    "private": in_private(venues.private_game),
    SOLO: in_private(solo.play_solo),
    "table": table.open_table,
}
_FREE_BUTTONS: dict[str, Handler] = {
    **_TYPED_OR_PRESSED,
    "game": entrances.bare_mafia,
    "again": entrances.play_again,
    "config": options.group_page_pressed,
    "guide": learning.turn_guide,
    "setups": setups.open_list,
    "setup": setups.list_pressed,
    "s": setups.card_pressed,
    "call": evening.call_me,
    "called": joining.answer_call,
}
_TYPED: dict[str, Handler] = {
    **_VERBS,
    **_TYPED_OR_PRESSED,
    "nextgame": evening.call_me,
    "stopwaiting": evening.stop_waiting,
    "config": options.configure,
    "setup": setups.setup_command,
    "stop": refereeing.stop,
    "unvote": playing.unvote,
    "stats": evening.show_score,
    "": entrances.bare_mafia,
    "join": entrances.join_here_or_by_code,
    "bots": lobby.set_computers,
    "role": secret(playing.my_role),
    "mute": muting.mute,
    **{saying: statements.typed(saying) for saying in BY_PEOPLE},
    TALK: last_words.line_to_bot,
    LAST_WORDS: last_words.invite,
    USAGE: learning.explain_usage,
    JOIN_BY_LINK: joining.join_by_link,
    JOIN_BY_CODE: venues.join_by_code,
    SETUP_BY_LINK: setups.follow_link,
    WIDEST_GAME: entrances.widest_game,
    **{verb: typed_choice(verb) for verb in ("skip", "rest", "guilty", "innocent", "abstain")},
}
_GAME_BUTTONS: dict[str, Handler] = {
    "join": joining.join,
    "leave": leaving.leave,
    "start": lobby.start,
    "bots": lobby.set_computers,
    "fill": lobby.accept_computers,
    "menu": editor.open_menu,
    "opt": options.option,
    "next": options.next_option,
    "count": editor.count_role,
    "about": learning.about_role,
    "attribute": editor.toggle_attribute,
    "stop": refereeing.stop,
    "reset": options.reset,
    "hold": lobby.hold,
    "extend": refereeing.extend,
    "switch": lobby.switch_scenario,
    "mend": editor.use_nearest,
    "preset": editor.use_preset,
    PICK: choosing.pick,
    UNPICK: choosing.unpick,
    "act": choosing.act_in_group,
    "role": playing.my_role,
    "timeout": playing.timeout,
    "mute": muting.mute,
    "words": last_words.invite,
    "say": last_words.answer,
    "back": leaving.come_back,
    "restart": refereeing.restart,
    "validate": refereeing.validate,
    OFFER: statements.offer,
    MAKE: statements.make,
    TAP: table.tap,
}
_GAME_BUTTONS[confirming.ANSWER] = partial(confirming.answer, dict(_GAME_BUTTONS))

# The commands that people know from other Mafia bots, each with its verb.
_ALIASES = {
    "game": "",
    "startgame": "",
    "startchaos": WIDEST_GAME,
    "rolelist": "roles",
    "nextgame": "nextgame",
    "next": "nextgame",
    **{verb: verb for verb in ("rules", "roles", "stopwaiting", "stats", "setup")},
    "setups": "setup",
    "config": "config",
    "settings": "config",
}
# With no game here, these are for another bot unless they name this one.
_ALIASES_IN_A_GAME = {
    "join": "join",
    "flee": "leave",
    "players": "list",
    "forcestart": "start",
    "lynch": "punish",
    "unvote": "unvote",
    "stop": "stop",
    **{verb: verb for verb in ("claim", "accuse", "vouch")},
    "question": "ask",  # /ask is the dice's
}


def add_mafia_routes(routes: Routes, games: Games) -> None:
    """Add the dice first: `/start` falls back on their `/help`."""
    for name in _VERBS:
        routes.commands[name] = partial(_verb, games, name)
    for name in _ALIASES | _ALIASES_IN_A_GAME:
        routes.commands[name] = partial(_alias, games)
    routes.bang_commands |= {*_VERBS, "mafia"}
    routes.commands["mafia"] = partial(_mafia, games)
    routes.commands["start"] = partial(_start, games, routes.commands["help"])
    routes.presses[GAME_ROUTE] = partial(_game_button, games)
    routes.presses[FREE_ROUTE] = partial(_free_button, games)
    routes.talk = partial(_talk, games, routes)
    routes.unknown_command = partial(_unknown_command, games, routes)
    routes.admit_message = partial(_admit_message, games)
    routes.unwatched_groups = games.groups_without_game
    routes.admit_press = partial(_admit_press, games)
    routes.chat_upgraded.append(ChatEvents(games.runner).chat_moved)
    routes.membership = partial(membership.member_changed, games)


async def _serve_typed(games: Games, verb: str, caller: Caller, *, quiet: bool = False) -> None:
    """`quiet` is for what may not be meant for a game at all."""
    if caller.room and caller.room.table:
        await _serve(games, table.while_moderating(verb, _TYPED[verb]), caller, quiet=quiet)
    elif caller.room or not quiet:
        await _serve(games, _TYPED[verb], caller, quiet=quiet)


async def _serve(games: Games, handler: Handler, caller: Caller, *, quiet: bool = False) -> None:
    try:
        await handler(games, caller)
    except confirming.UnconfirmedError as unconfirmed:
        await confirming.ask(games, caller, unconfirmed)
    except DeniedError as denial:
        if denial.keyboard and not caller.pressed:
            caller.show(denial.html, denial.keyboard)
        elif denial.html:
            caller.tell(denial.html, alert=denial.keyboard is not None)
    except SeatedElsewhereError:
        caller.tell(caller.t("mafia.join.elsewhere"), alert=True)
    except UnreadableRoomError as error:
        await unreadable.answer(games, caller, "", error.key)
    except NoRoomError:
        if not quiet:
            caller.tell(caller.t("mafia.stale_button" if caller.pressed else "mafia.no_game"))


async def _receive(games: Games, incoming: IncomingMessage, verb: str, argument: str) -> Caller | None:
    """None if the sender's game cannot be read, which has then been dealt with."""
    try:
        return await games.receive(incoming, argument)
    except UnreadableRoomError as error:
        await _serve(games, partial(unreadable.answer, verb=verb, room=error.key), Caller(incoming, argument))
        return None


async def _verb(games: Games, verb: str, incoming: IncomingMessage) -> None:
    if caller := await _receive(games, incoming, verb, incoming.arguments):
        await _serve_typed(games, verb, caller, quiet=incoming.bang)


async def _alias(games: Games, incoming: IncomingMessage) -> None:
    chat_id, name = incoming.message.chat.id, incoming.command
    if not incoming.addressed and not await games.runner.database.transact(
        lambda tx: has_aliases(tx, chat_id)
    ):
        return
    verb = (_ALIASES | _ALIASES_IN_A_GAME)[name]
    if caller := await _receive(games, incoming, verb, incoming.arguments):
        await _serve_typed(games, verb, caller, quiet=name in _ALIASES_IN_A_GAME and not incoming.addressed)


async def _unknown_command(games: Games, routes: Routes, incoming: IncomingMessage) -> None:
    if caller := await _receive(games, incoming, "", ""):
        verbs = filter(str.isalpha, _TYPED)
        strays.suggest_command(caller, incoming.unknown_command or "", routes.commands, list(verbs))


async def _mafia(games: Games, incoming: IncomingMessage) -> None:
    verb, argument = [*incoming.arguments.split(None, 1), "", ""][:2]
    if caller := await _receive(games, incoming, verb.lower(), argument):
        await _serve_typed(games, verb.lower() if verb.lower() in _TYPED else USAGE, caller)


async def _start(games: Games, show_help: MessageHandler, incoming: IncomingMessage) -> None:
    if (caller := await _receive(games, incoming, "start", incoming.arguments)) is None:
        return
    if (verb := entrances.start_verb(caller)) is not None:
        await _serve_typed(games, verb, caller)
    elif not incoming.bang:
        await show_help(incoming)


async def _game_button(games: Games, press: Press) -> None:
    binding, action, argument = read_game_button(press.data)
    await _serve(games, _GAME_BUTTONS.get(action, _stale), Caller(press, argument, binding))


async def _free_button(games: Games, press: Press) -> None:
    action, _, argument = press.data.partition(":")
    await _serve(games, _FREE_BUTTONS.get(action, _stale), Caller(press, argument))


async def _stale(_games: Games, _caller: Caller) -> None:
    raise NoRoomError


async def _talk(games: Games, routes: Routes, incoming: IncomingMessage) -> None:
    text = (incoming.message.text or "").strip()
    if (caller := await _receive(games, incoming, "", "")) is None:
        return
    if caller.room is None and await strays.is_code(games, caller, text):
        await _serve_typed(games, JOIN_BY_CODE, replace(caller, argument=text))
    elif text.startswith("/"):
        return  # a forwarded command is not for the other players' ears
    elif caller.room:
        await _serve_typed(games, TALK, caller, quiet=True)
    elif not (routes.bare_roll and await routes.bare_roll(incoming)):
        await _serve(games, after_game.relay, caller)


async def _admit_message(games: Games, incoming: IncomingMessage) -> bool:
    if incoming.private or await membership.service_message(games, incoming.message, incoming.update_id):
        return True
    return incoming.command in (*_VERBS, *_ALIASES_IN_A_GAME, "mafia") or await group_watch.admit_message(
        games, incoming
    )


async def _admit_press(games: Games, route: str, press: Press) -> bool:
    return route == GAME_ROUTE or await group_watch.admit_press(
        games, press, may_speak_for_presser=route != FREE_ROUTE
    )

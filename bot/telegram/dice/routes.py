"""The dice commands, and the handler behind each."""

from contextlib import suppress
from functools import partial

from bot.dice.errors import NotationError
from bot.dice.reading import parse
from bot.telegram.dice import commands, inline, mistakes, panel, pick, push, secret, sheet
from bot.telegram.dice.respelling import is_bare_roll, respell
from bot.telegram.updates.incoming import IncomingMessage, Services
from bot.telegram.updates.router import MessageHandler, Routes

_COMMANDS = {
    "roll": commands.roll,
    "full": commands.full,
    "random": commands.random,
    "ask": commands.ask,
    "pick": pick.pick,
    "help": commands.show_help,
    "panel": panel.make_panel,
    "secret": secret.roll_in_secret,
}
_ALIASES = {"r": "roll", "f": "full", "a": "ask", "p": "pick"}


def add_dice_routes(routes: Routes, services: Services) -> None:
    _load_grammar_and_hints()
    routes.commands |= {
        name: partial(mistakes.explaining_errors, handler) for name, handler in _COMMANDS.items()
    }
    routes.aliases |= _ALIASES
    routes.respell = respell
    routes.bare_roll = partial(_bare_roll, routes.commands["roll"])
    routes.presses[mistakes.ROUTE] = mistakes.SuggestionButtons(routes.commands).pressed
    routes.presses[sheet.ROUTE] = panel.pressed
    routes.presses[secret.ROUTE] = secret.pressed
    routes.presses |= {push.ROUTE: push.pressed, push.INLINE_ROUTE: push.pressed_inline}
    # Every keystroke is a query, so the allowance is a fast typist's.
    routes.inline_query = partial(inline.answer_query, services, services.throttle(150, 15))
    routes.chosen_result = partial(inline.log_choice, services)


def _load_grammar_and_hints() -> None:
    """The first mistake compiles a hundred patterns, which would hold up everyone's answers."""
    with suppress(NotationError):
        parse("2d6 d1")


async def _bare_roll(roll: MessageHandler, incoming: IncomingMessage) -> bool:
    text = (incoming.message.text or "").strip()
    if is_roll := is_bare_roll(text):
        incoming.command, incoming.arguments = "roll", text
        await roll(incoming)
    return is_roll

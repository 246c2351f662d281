"""The dice commands, and the handler behind each."""

from functools import partial

from bot.dice import NotationError
from bot.dice.parser import load_grammar
from bot.telegram.dice import commands, inline, panel, pick, push, secret, sheet
from bot.telegram.fight.commands import init
from bot.telegram.updates.incoming import IncomingMessage, Services
from bot.telegram.updates.router import MessageHandler, Routes
from bot.wording.errors import error_message

_COMMANDS = {
    "roll": commands.roll,
    "full": commands.full,
    "random": commands.random,
    "ask": commands.ask,
    "pick": pick.pick,
    "init": init,
    "help": commands.show_help,
    "panel": panel.make_panel,
    "secret": secret.roll_in_secret,
}
_ALIASES = {"r": "roll", "f": "full", "a": "ask", "p": "pick"}


def add_dice_routes(routes: Routes, services: Services) -> None:
    load_grammar()
    routes.commands |= {name: partial(_explaining_errors, handler) for name, handler in _COMMANDS.items()}
    routes.aliases |= _ALIASES
    routes.presses[sheet.ROUTE] = panel.pressed
    routes.presses[secret.ROUTE] = secret.pressed
    routes.presses |= {push.ROUTE: push.pressed, push.INLINE_ROUTE: push.pressed_inline}
    # Every keystroke is a query, so the allowance is a fast typist's.
    routes.inline_query = partial(inline.answer_query, services, services.throttle(150, 15))
    routes.chosen_result = partial(inline.log_choice, services)


async def _explaining_errors(handler: MessageHandler, incoming: IncomingMessage) -> None:
    try:
        await handler(incoming)
    except NotationError as error:
        incoming.reply(error_message(error, incoming.arguments, incoming.t, f"/{incoming.command}"))

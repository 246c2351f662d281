"""/init, its buttons, and what keeps a fight with its chat."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.dice.tracker import TrackerError
from bot.i18n import without_tags
from bot.telegram.dice.mistakes import explaining_errors
from bot.telegram.fight import buttons, keyboards, order
from bot.telegram.fight.commands import init
from bot.telegram.fight.requests import follow_upgrade
from bot.telegram.updates.incoming import Press, Services
from bot.telegram.updates.router import Routes
from bot.wording.tracker import refusal


def add_fight_routes(routes: Routes, services: Services) -> None:
    routes.commands["init"] = partial(explaining_errors, init)
    routes.presses[order.ROUTE] = partial(_explaining_refusals, order.pressed)
    routes.presses[keyboards.ROUTE] = partial(_explaining_refusals, buttons.pressed)
    routes.chat_upgraded.append(partial(follow_upgrade, services))


async def _explaining_refusals(handler: Callable[[Press], Awaitable[None]], press: Press) -> None:
    try:
        await handler(press)
    except TrackerError as error:
        press.answer(without_tags(refusal(error, press.t)))

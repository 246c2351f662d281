"""The dice commands, and the handler behind each."""

from bot.telegram.updates.incoming import Said, Services
from bot.telegram.updates.router import Routes


def add_dice_routes(routes: Routes, services: Services) -> None:
    routes.commands["help"] = _help


async def _help(said: Said) -> None:
    said.reply(said.t("bot.description"))

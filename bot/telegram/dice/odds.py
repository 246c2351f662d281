"""The /odds command."""

from aiogram.methods import SendPhoto
from aiogram.types import BufferedInputFile

from bot.dice import NotationError
from bot.dice.probability.query import read_query
from bot.dice.shapes import shape
from bot.odds.runner import OddsRefusedError, OddsRunner
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.mistakes import reply_with_error
from bot.telegram.updates.incoming import IncomingMessage, topic_of
from bot.telegram.updates.router import Routes
from bot.wording.odds import caption, usage


def add_odds_routes(routes: Routes, runner: OddsRunner) -> None:
    async def odds(incoming: IncomingMessage) -> None:
        if not incoming.arguments:
            incoming.reply(usage(incoming.t))
            return
        try:
            incoming.shape = shape(await worked_out(read_query, incoming.arguments))
        except NotationError as error:
            reply_with_error(incoming, error)
        else:
            # A chat's updates are handled in order, so waiting here would hold up its rolls and games.
            incoming.services.replies.tasks.spawn(_answer(incoming, runner))

    routes.commands["odds"] = odds


async def _answer(incoming: IncomingMessage, runner: OddsRunner) -> None:
    asker = (incoming.message.sender_chat or incoming.user).id
    try:
        summary, png = await runner.ask(incoming.arguments, asker, picture=True)
    except NotationError as error:
        reply_with_error(incoming, error)
    except OddsRefusedError as error:
        incoming.reply(incoming.t(error.refusal))
    else:
        assert png is not None
        incoming.post(
            SendPhoto(
                chat_id=incoming.message.chat.id,
                message_thread_id=topic_of(incoming.message),
                reply_parameters=incoming.reply_parameters,
                photo=BufferedInputFile(png, "odds.png"),
                caption=str(caption(summary, incoming.t)),
            )
        )

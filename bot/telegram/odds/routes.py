"""The /odds command."""

from aiogram.methods import SendPhoto
from aiogram.types import BufferedInputFile

from bot.dice import NotationError
from bot.dice.reading import parse
from bot.dice.shapes import shape
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.error_wording import error_message
from bot.telegram.odds.runner import OddsRefusedError, OddsRunner
from bot.telegram.odds.wording import caption
from bot.telegram.updates.incoming import Said, topic_of
from bot.telegram.updates.router import Routes


def add_odds_routes(routes: Routes, runner: OddsRunner) -> None:
    async def odds(said: Said) -> None:
        if not said.arguments:
            said.reply(said.t("odds.usage"))
            return
        try:
            said.shape = shape(await worked_out(parse, said.arguments))
        except NotationError as error:
            _explain(said, error)
        else:
            # A chat's updates are handled in order, so waiting here would hold up its rolls and games.
            said.services.replies.tasks.spawn(_answer(said, runner))

    routes.commands["odds"] = odds


async def _answer(said: Said, runner: OddsRunner) -> None:
    asker = (said.message.sender_chat or said.user).id
    try:
        summary, png = await runner.ask(said.arguments, asker, picture=True)
    except NotationError as error:
        _explain(said, error)
    except OddsRefusedError as error:
        said.reply(said.t(error.refusal))
    else:
        assert png is not None
        said.post(
            SendPhoto(
                chat_id=said.message.chat.id,
                message_thread_id=topic_of(said.message),
                reply_parameters=said.reply_parameters,
                photo=BufferedInputFile(png, "odds.png"),
                caption=str(caption(summary, said.t)),
            )
        )


def _explain(said: Said, error: NotationError) -> None:
    said.reply(error_message(error, said.arguments, said.t, "/odds"))

"""aiogram's HTTP session, less the work that the bot has no use for."""

from functools import cache
from typing import Any

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.methods import EditMessageText, Response, SendMessage, SendPhoto, SendVoice, TelegramMethod

# Each answers with the whole message and the one that it replies to, of which the bot needs only the id.
_SENDING = (SendMessage, SendPhoto, SendVoice, EditMessageText)


class _Unparsed(TelegramMethod[Any]):
    __returning__ = Any
    __api_method__ = ""


class Session(AiohttpSession):
    """Sending gives the message as plain JSON rather than as a model."""

    def check_response(
        self, bot: Bot, method: TelegramMethod[Any], status_code: int, content: str
    ) -> Response[Any]:
        parsed_as = _UNPARSED if isinstance(method, _SENDING) else method
        _keep_model(parsed_as.__returning__)
        return super().check_response(bot, parsed_as, status_code, content)


@cache
def _keep_model(result: Any) -> object:
    """Pydantic holds a generic model weakly, and building one again after each collection stalls the loop."""
    return Response[result]


_UNPARSED = _Unparsed()

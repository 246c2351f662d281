"""aiogram's HTTP session, less the work that the bot has no use for. Requests carry the same form."""

import asyncio
from contextlib import suppress
from functools import cache, partial
from http import HTTPStatus
from typing import Any

import msgspec
from aiogram import Bot
from aiogram.client.default import Default
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.exceptions import TelegramNetworkError
from aiogram.methods import Response, SendPhoto, TelegramMethod
from aiohttp import BytesPayload, ClientError, ClientTimeout
from yarl import URL

_FORM = "application/x-www-form-urlencoded"
_NO_TIMEOUT = ClientTimeout(total=None)
# Of a sent message the bot needs only the id, and updates are parsed one by one.
_UNPARSED = {"sendMessage", "sendPhoto", "sendVoice", "editMessageText", "answerCallbackQuery", "getUpdates"}


class Session(AiohttpSession):
    async def make_request(self, bot: Bot, method: TelegramMethod[Any], timeout: int | None = None) -> Any:  # noqa: ASYNC109
        client, name = await self.create_session(), method.__api_method__
        url = _url(self.api.api_url(bot.token, name))
        form = self.build_form_data(bot, method) if isinstance(method, SendPhoto) else encoded(bot, method)
        try:
            async with asyncio.timeout(timeout), client.post(url, data=form, timeout=_NO_TIMEOUT) as response:
                content = await response.read()
        except (TimeoutError, ClientError) as error:
            raise TelegramNetworkError(method, type(error).__name__) from error
        if response.status == HTTPStatus.OK and name in _UNPARSED:
            with suppress(Exception):  # aiogram says below what is wrong with it
                return msgspec.json.decode(content)["result"]
        _keep_model(method.__returning__)
        return self.check_response(bot, method, response.status, content.decode()).result

    async def close(self) -> None:
        """Without aiogram's quarter of a second of sleep, which aiohttp no longer needs."""
        if self._session:
            await self._session.close()


def encoded(bot: Bot, method: TelegramMethod[Any]) -> BytesPayload:
    """aiogram's form for a call without files, built by C code."""
    fields = msgspec.to_builtins(method, enc_hook=partial(_plain, bot))
    form = {
        name: value if isinstance(value, str) else msgspec.json.encode(value).decode()
        for name, value in fields.items()
        if value != ""
    }
    return BytesPayload(URL.build(query=form).raw_query_string.encode(), content_type=_FORM)


def _plain(bot: Bot, model: object) -> object:
    """The fields that have a value, given or by the bot's defaults."""
    if isinstance(model, str):
        return str(model)
    return {
        name: value
        for name, given in vars(model).items()
        if given is not None
        and (value := bot.default[given.name] if type(given) is Default else given) is not None
    }


_url = cache(URL)


@cache
def _keep_model(result: Any) -> object:
    """Pydantic holds a generic model weakly, and building one again after each collection stalls the loop."""
    return Response[result]

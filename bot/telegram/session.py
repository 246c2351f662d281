"""aiogram's session, with a connector of our choosing, and less work for each call."""

import ssl
from functools import partial
from typing import Any

import certifi
import msgspec
from aiogram import Bot
from aiogram.client.default import Default
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.methods import Response, TelegramMethod
from aiogram.types import InputFile
from aiohttp import BytesPayload, ClientSession, DummyCookieJar, TCPConnector
from aiohttp_socks import ProxyConnector
from yarl import URL


class _AnyMethod(TelegramMethod[Any]):
    __returning__ = Any
    __api_method__ = ""


_ANY_METHOD = _AnyMethod()
# Pydantic holds a generic model weakly, and would build it again after each collection.
_ANY_RESPONSE = Response[Any]


class Session(AiohttpSession):
    """Behind a proxy aiogram allows 100 connections, so a few hanging chats would hold up all the others."""

    def __init__(self, base_url: str, proxy: str | None) -> None:
        super().__init__(api=TelegramAPIServer.from_base(base_url))
        trusted = ssl.create_default_context(cafile=certifi.where())
        self._client = ClientSession(
            # The proxy looks names up too: where Telegram is blocked, local DNS often lies.
            connector=ProxyConnector.from_url(proxy, rdns=True, limit=0, ssl=trusted)
            if proxy
            else TCPConnector(limit=0, ssl=trusted),
            cookie_jar=DummyCookieJar(),
        )

    def build_form_data(self, bot: Bot, method: TelegramMethod[Any]) -> Any:
        """The form that aiogram would send, without its walk through every button and unset field."""
        if isinstance(getattr(method, "photo", None), InputFile):
            return super().build_form_data(bot, method)
        form = {
            name: value if isinstance(value, str) else msgspec.json.encode(value).decode()
            for name, value in msgspec.to_builtins(method, enc_hook=partial(_plain, bot)).items()
            if value != ""
        }
        body = URL.build(query=form).raw_query_string.encode()
        return BytesPayload(body, content_type="application/x-www-form-urlencoded")

    def check_response(
        self, bot: Bot, method: TelegramMethod[Any], status_code: int, content: str
    ) -> Response[Any]:
        """The result stays plain data: making a model of a sent message costs more than sending it."""
        return super().check_response(bot, _ANY_METHOD, status_code, content)

    async def create_session(self) -> ClientSession:
        return self._client

    async def close(self) -> None:
        await self._client.close()


def _plain(bot: Bot, model: object) -> object:
    """Markup as text, and a model as the fields that have a value, given or by the bot's defaults."""
    if isinstance(model, str):
        return str(model)
    return {
        name: value
        for name, given in vars(model).items()
        if given is not None
        and (value := bot.default[given.name] if type(given) is Default else given) is not None
    }

"""aiogram's session, with a connector of our choosing, and less work for each call."""

import json
import ssl
from typing import Any

import certifi
import msgspec
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.methods import TelegramMethod
from aiogram.types import InputFile
from aiohttp import BytesPayload, ClientSession, TCPConnector
from aiohttp_socks import ProxyConnector
from yarl import URL

_ECHOED = ("from", "reply_markup", "entities", "caption_entities", "reply_to_message")


def _read_answer(content: str) -> Any:
    """A sent message comes back whole, and making models of what we put in it costs more than sending it."""
    answer = json.loads(content)
    match answer:
        case {"result": {"message_id": _} as sent}:
            for name in _ECHOED:
                sent.pop(name, None)
    return answer


class Session(AiohttpSession):
    """Behind a proxy aiogram allows 100 connections, so a few hanging chats would hold up all the others."""

    def __init__(self, base_url: str, proxy: str | None) -> None:
        super().__init__(api=TelegramAPIServer.from_base(base_url), json_loads=_read_answer)
        trusted = ssl.create_default_context(cafile=certifi.where())
        self._client = ClientSession(
            # The proxy looks names up too: where Telegram is blocked, local DNS often lies.
            connector=ProxyConnector.from_url(proxy, rdns=True, limit=0, ssl=trusted)
            if proxy
            else TCPConnector(limit=0, ssl=trusted)
        )

    def build_form_data(self, bot: Bot, method: TelegramMethod[Any]) -> Any:
        """The form that aiogram would send, without its walk through every button and unset field."""
        fields = method.model_dump(exclude_none=True, warnings=False)
        if "reply_markup" in fields:
            fields["reply_markup"] = msgspec.json.encode(fields["reply_markup"]).decode()
        files: dict[str, InputFile] = {}
        form = {
            name: text for name, value in fields.items() if (text := self.prepare_value(value, bot, files))
        }
        if files:
            return super().build_form_data(bot, method)
        body = URL.build(query=form).raw_query_string.encode()
        return BytesPayload(body, content_type="application/x-www-form-urlencoded")

    async def create_session(self) -> ClientSession:
        return self._client

    async def close(self) -> None:
        await self._client.close()

"""aiogram's session, with a connector of our choosing."""

import json
import ssl
from typing import Any

import certifi
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiohttp import ClientSession, TCPConnector
from aiohttp_socks import ProxyConnector

_ECHOED = ("reply_markup", "entities", "caption_entities", "reply_to_message")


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

    async def create_session(self) -> ClientSession:
        return self._client

    async def close(self) -> None:
        await self._client.close()

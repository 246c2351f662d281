"""aiogram's session, with a connector of our choosing."""

import ssl

import certifi
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiohttp import ClientSession, TCPConnector
from aiohttp_socks import ProxyConnector


class Session(AiohttpSession):
    """Behind a proxy aiogram allows 100 connections, so a few hanging chats would hold up all the others."""

    def __init__(self, base_url: str, proxy: str | None) -> None:
        super().__init__(api=TelegramAPIServer.from_base(base_url))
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

import asyncio

import pytest
from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiohttp.test_utils import TestServer

from bot.clock import Clock
from bot.sandbox import World, api_app


class LeapingClock(Clock):
    """Stands still until a test moves it, and leaps over every sleep."""

    def __init__(self):
        self.time = 1_800_000_000.0
        self.sleeps = []

    def now(self):
        return self.time

    async def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.time += seconds
        await asyncio.sleep(0)


@pytest.fixture
def clock():
    return LeapingClock()


@pytest.fixture
def world(clock):
    return World(clock, flood_limits=False)


@pytest.fixture
def ann(world):
    return world.person("Ann", username="ann_a")


@pytest.fixture
def bo(world):
    return world.person("Bo")


@pytest.fixture
def group(world, ann, bo):
    return world.group("Table", [ann, bo])


@pytest.fixture
async def api(world):
    async with TestServer(api_app(world)) as server:
        yield server


@pytest.fixture
async def bot(world, api):
    session = AiohttpSession(api=TelegramAPIServer.from_base(str(api.make_url(""))))
    # Closes the connections directly: aiogram's own closing sleeps for a quarter of a second.
    async with await session.create_session():
        yield Bot(world.token, session, DefaultBotProperties(parse_mode="HTML"))


@pytest.fixture
def fetch(bot):
    """Takes and confirms the waiting updates."""

    async def fetch():
        updates = await bot.get_updates()
        if updates:
            await bot.get_updates(offset=updates[-1].update_id + 1)
        return updates

    return fetch

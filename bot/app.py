"""Wires the layers into a running bot, and takes it down again in good order."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from aiohttp import web

from bot.clock import Clock
from bot.hosting.chat_events import ChatEvents
from bot.hosting.runner import GameRunner
from bot.hosting.timekeeper import Timekeeper
from bot.i18n import load_catalogues
from bot.mafia import FORMAT_VERSION
from bot.odds.runner import OddsRunner
from bot.settings import Settings
from bot.store.expiry import keep_deleting_expired
from bot.store.opening import open_database, sole_use
from bot.tasks import Tasks
from bot.telegram.api import Api
from bot.telegram.delivery.ephemeral import EphemeralMessages
from bot.telegram.delivery.outbox_sender import OutboxSender
from bot.telegram.delivery.pacer import Pacer
from bot.telegram.delivery.replies import Replies
from bot.telegram.delivery.shared_limits import SharedLimits
from bot.telegram.dice.odds import add_odds_routes
from bot.telegram.dice.routes import add_dice_routes
from bot.telegram.fight.routes import add_fight_routes
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.narrator import Narrator
from bot.telegram.mafia.routes import add_mafia_routes
from bot.telegram.privacy import add_privacy_routes
from bot.telegram.profile import register_profile
from bot.telegram.updates.incoming import Services
from bot.telegram.updates.intake import Intake
from bot.telegram.updates.router import Router, Routes
from bot.telegram.updates.sources import Polling, Source, Webhook
from bot.web.manual import add_manual
from bot.web.monitoring import health_route, metrics_route
from bot.web.serving import new_site, serving
from bot.web.webhook import WEBHOOK_PATH, webhook_route

# With the web server's two seconds, these keep a shutdown within the ten that hosts allow.
_HANDLERS_SECONDS = 3
_MESSAGES_SECONDS = 4


@dataclass(frozen=True)
class RunningBot:
    services: Services
    runner: GameRunner
    intake: Intake


@asynccontextmanager
async def running(
    settings: Settings,
    listener: socket.socket,
    clock: Clock,
    *,
    site_url: str | None = None,
    extend_site: Callable[[web.Application], None] | None = None,
) -> AsyncIterator[RunningBot]:
    """Raises `OperatorError` if it cannot start."""
    assert settings.bot_token
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_use(settings))
        database = stack.enter_context(open_database(settings, game_format=FORMAT_VERSION))
        api = Api(settings.bot_token, settings.telegram_api_url, clock, settings.proxy)
        stack.push_async_callback(api.close)
        me = await api.identify()
        load_catalogues()

        shared_limits = SharedLimits(database, clock) if settings.may_be_one_of_many else None
        pacer = Pacer(api, clock, settings.send_rate, shared_limits)
        services = Services(
            api=api,
            replies=Replies(pacer, EphemeralMessages(api, clock)),
            keys=database.keys,
            clock=clock,
            username=me.username or "",
            site_url=site_url or settings.public_url,
            throttled=settings.send_rate > 0,
            database=database,
            wake_outbox=lambda chats: sender.wake(chats),
        )
        runner = GameRunner(database, Narrator(services.deep_link), clock)
        sender = OutboxSender(database, pacer, ChatEvents(runner), clock)
        runner.on_queued = sender.wake

        odds = OddsRunner()
        stack.push_async_callback(odds.close)

        routes = Routes()
        add_dice_routes(routes, services)
        add_fight_routes(routes, services)
        add_odds_routes(routes, odds)
        add_privacy_routes(routes, services)
        games = Games(
            services, runner, public_games=settings.public_games, alone=not settings.may_be_one_of_many
        )
        add_mafia_routes(routes, games)
        intake = Intake(Router(routes, services), database, clock)

        site = new_site()
        source = _update_source(settings, services, intake, site)
        receiving, chores = Tasks(), Tasks()
        health = {
            "updates": lambda: len(receiving) > 0 and not source.in_outage,
            "sending": lambda: not pacer.health.failing,
        }
        site.add_routes([health_route(database, health), metrics_route(database, settings)])
        add_manual(site, services, odds)
        if extend_site:
            extend_site(site)

        timekeeper = Timekeeper(runner, lambda: source.in_outage)
        await timekeeper.start()
        stack.push_async_callback(_finish_work, intake, source, sender, services)
        stack.push_async_callback(chores.cancel)
        stack.push_async_callback(receiving.cancel)
        await stack.enter_async_context(serving(site, listener))
        await intake.restore()
        await source.prepare()
        receiving.spawn(source.run())
        for chore in (
            timekeeper.watch_clock(),
            timekeeper.run(),
            sender.run(),
            register_profile(api, database, clock),
            keep_deleting_expired(database, clock),
        ):
            chores.spawn(chore)
        yield RunningBot(services, runner, intake)


def _update_source(settings: Settings, services: Services, intake: Intake, site: web.Application) -> Source:
    if not settings.public_url:
        return Polling(services.api, services.clock, intake)
    # Derived, so that every worker expects the same one.
    secret = services.keys.sign("webhook").hex()
    url = settings.public_url + WEBHOOK_PATH
    webhook = Webhook(
        services.api, services.clock, intake, url, secret, alone=not settings.may_be_one_of_many
    )
    site.add_routes([webhook_route(webhook.receive, secret)])
    return webhook


async def _finish_work(intake: Intake, source: Source, sender: OutboxSender, services: Services) -> None:
    """Games' messages that are not yet in flight stay in the database, for the next start."""
    intake.stop()
    await intake.tasks.finish(_HANDLERS_SECONDS)
    sender.stop()
    await asyncio.gather(
        source.confirm(),
        sender.tasks.finish(_MESSAGES_SECONDS),
        services.replies.tasks.finish(_MESSAGES_SECONDS),
        services.api.unawaited.finish(_MESSAGES_SECONDS),
    )

"""The webhook, `/health`, `/metrics` and the bot's profile."""

import asyncio
import json

import pytest
from aiohttp import ClientSession
from yarl import URL

from bot.i18n import LANGUAGES, translator
from bot.sandbox import BadGateway, Refuse
from bot.sandbox.webhook import SECRET_HEADER
from bot.settings import LOOPBACK
from bot.telegram import profile
from bot.web.serving import MAX_BODY_BYTES
from tests.support.players import Party


async def fetch(stage, path, method="GET", **details):
    async with ClientSession() as session, session.request(method, stage.url + path, **details) as response:
        return response.status, await response.text()


def profile_calls(stage):
    return sum(count for method, count in stage.world.call_counts.items() if method.startswith("setMy"))


async def test_the_webhook_takes_only_telegrams_small_json(stage):
    ann = stage.world.person("Ann")
    await stage.say(ann, "/roll d6")
    update = stage.world.updates.log[-1].body
    await stage.restart(webhook=True)
    secret = next(call.params["secret_token"] for call in stage.world.calls if call.method == "setWebhook")

    async def post(secret, **body):
        return (await fetch(stage, "/webhook", "POST", headers=secret and {SECRET_HEADER: secret}, **body))[0]

    assert [await post(wrong, json=update) for wrong in (None, "wrong", secret[:-1], "ключ")] == [401] * 4
    assert await post(secret, json=update | {"padding": " " * MAX_BODY_BYTES}) == 413
    assert [await post(secret, data=body) for body in (b"", b"\xff{", b"[" * 100_000)] == [400] * 3
    assert await post(secret, json=update | {"callback_query": {"id": "\ud800"}}) == 400
    assert await post(secret, json=[]) == 200
    await stage.settle()
    assert len(ann.received()) == 1
    assert await post(secret, json=update) == 200
    await stage.settle()
    assert len(ann.received()) == 2


async def test_polling_serves_no_webhook(stage):
    assert (await fetch(stage, "/webhook", "POST", json={}))[0] == 404


@pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
async def test_health_fails_while_updates_cannot_arrive(stage, webhook):
    await stage.restart(webhook=webhook)
    assert (await fetch(stage, "/health"))[0] == 200
    stage.world.faults.hook = lambda _call: BadGateway()
    stage.world.updates.end_poll()
    await stage.wait(20, step=10)
    assert await fetch(stage, "/health") == (
        503,
        '{"status": "failing", "database": "ok", "updates": "failing", "sending": "ok"}',
    )
    stage.world.faults.clear()
    await stage.wait(15)
    assert (await fetch(stage, "/health"))[0] == 200


async def test_health_fails_while_telegram_cannot_reach_the_webhook(bare_stage, postgres_url):
    await bare_stage.start_workers(postgres_url, 1)
    await bare_stage.wait(5)
    bare_stage.balancer.workers[:], workers = [], bare_stage.balancer.workers[:]
    bare_stage.world.person("Ann").say("/roll d6")
    await bare_stage.wait(30, step=10)
    status, _ = await fetch(bare_stage, "/health")
    bare_stage.balancer.workers += workers
    assert status == 503


@pytest.mark.parametrize("fault", [BadGateway(), Refuse.flood(30)], ids=["502", "429"])
async def test_health_fails_within_a_minute_while_every_send_does(stage, fault):
    stage.world.faults.add(fault, "sendMessage", times=None)
    stage.world.person("Ann").say("/roll d6")
    await stage.wait(10, step=5)
    assert (await fetch(stage, "/health"))[0] == 200
    await stage.wait(30, step=5)
    status, report = await fetch(stage, "/health")
    assert (status, json.loads(report)["sending"], json.loads(report)["updates"]) == (503, "failing", "ok")
    stage.world.faults.clear()
    await stage.wait(30, step=5)
    assert (await fetch(stage, "/health"))[0] == 200


async def test_people_who_have_blocked_the_bot_do_not_fail_its_health(stage):
    for name in ("Ann", "Bob"):
        person = stage.world.person(name)
        person.say("/roll d6")
        person.block()
    await stage.wait(60, step=30)
    assert (await fetch(stage, "/health"))[0] == 200


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"POST /webhook HTTP/1.1\r\nHost: a",
        b"POST /webhook HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{",
        b"GET /health HTTP/1.1\r\nHost: a\r\n\r\nGET /hea",
    ],
    ids=["idle", "half a head", "half a body", "after a request"],
)
async def test_a_connection_that_stalls_is_closed(bare_stage, logs, monkeypatch, sent):
    monkeypatch.setattr("bot.web.serving._PATIENCE", 0.05)
    await bare_stage.start(webhook=True)
    reader, writer = await asyncio.open_connection(LOOPBACK, URL(bare_stage.url).port)
    writer.write(sent)
    await asyncio.wait_for(reader.read(), 30)
    writer.close()
    assert reader.at_eof()
    assert [event for event in logs if event["log_level"] == "error"] == []


async def test_metrics_name_nobody_and_are_not_public(stage):
    party = await Party.playing(stage, 4)
    status, report = await fetch(stage, "/metrics")
    assert status == 200
    assert "dicedon_games 1.0" in report
    assert not any(str(private) in report for private in (party.host.id, -party.group.id, party.host.name))

    await stage.restart(webhook=True)
    assert (await fetch(stage, "/metrics"))[0] == 404
    await stage.restart(host="0.0.0.0")
    assert (await fetch(stage, "/metrics"))[0] == 404
    await stage.restart(metrics_token="sesame")
    for token, expected in {"sesame": 200, "wrong": 404}.items():
        assert (await fetch(stage, "/metrics", headers={"Authorization": f"Bearer {token}"}))[0] == expected


async def test_menus_and_descriptions_are_registered_in_each_language_when_changed(stage, monkeypatch):
    known = stage.world.profile
    for language in [*LANGUAGES, "ja"]:
        person, t = stage.world.person("Ann", language=language), translator(language)
        group = stage.world.group("Friends", [person])
        for chat, commands in {person.private: profile.PRIVATE_MENU, group: profile.GROUP_MENU}.items():
            menu = {entry["command"]: entry["description"] for entry in known.menu(person, chat)}
            assert menu == {name: t.plain(f"bot.menu.{name}") for name in commands}
        assert known.description(person) == t.plain("bot.description")
    assert set(known.short_descriptions) == {"", *LANGUAGES}

    registered = profile_calls(stage)
    await stage.restart()
    assert profile_calls(stage) == registered

    monkeypatch.setattr(profile, "GROUP_MENU", ("roll",))
    stage.world.faults.add(Refuse.flood(40), "setMyCommands")
    await stage.restart()
    await stage.wait(40)
    assert [entry["command"] for entry in known.menu(person, group)] == ["roll"]

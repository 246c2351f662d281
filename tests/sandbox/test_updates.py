import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.sandbox.helpers import keyboard, refused


async def test_privacy_mode(bot, world, ann, fetch):
    group = world.group("Table", [ann], bot_admin=False)

    async def heard():
        for text in ["talk", "!register", "/roll", "/roll@Dicedon_Bot", "/roll@other_bot"]:
            ann.say(text, group)
        return [update.message.text for update in await fetch() if update.message]

    assert await heard() == ["/roll@Dicedon_Bot"]
    await bot.send_message(group.id, "hello")
    ann.say("a reply", reply_to=ann.last(group))
    assert await heard() == ["a reply", "/roll", "/roll@Dicedon_Bot"]
    group.promote(world.bot)
    assert len(await heard()) == 5


async def test_kinds_of_message(ann, bo, group, fetch):
    group.promote(ann)
    ann.say("/start", group, anonymous=True)
    ann.say("/roll", group, forwarded_from=bo)
    ann.edit(ann.say("🎲 /punish Bo", group, mentions=[bo]), "/roll")
    anonymous, forwarded, mention, edited = await fetch()
    assert (anonymous.message.from_user.id, anonymous.message.sender_chat.id) == (1087968824, group.id)
    assert forwarded.message.forward_origin.sender_user.id == bo.id
    link = mention.message.entities[1]
    assert (link.extract_from(mention.message.text), link.user.id) == ("Bo", bo.id)
    assert edited.edited_message.text == "/roll"


async def test_updates_stay_until_an_offset_confirms_them(bot, clock, ann):
    for text in "abcd":
        ann.say(text)

    async def texts(**options):
        clock.time += 1
        return "".join(update.message.text for update in await bot.get_updates(**options))

    first = (await bot.get_updates())[0].update_id
    assert [await texts(limit=2), await texts(offset=first + 1), await texts()] == ["ab", "bcd", "bcd"]
    assert [await texts(offset=-1), await texts()] == ["d", "d"]


async def test_a_poll_that_repeats_its_offset_at_once_gets_one_update(bot, clock, ann):
    for text in "abc":
        ann.say(text)
    assert [len(await bot.get_updates()) for _ in range(2)] == [3, 1]
    clock.time += 0.5
    assert len(await bot.get_updates()) == 3


async def test_a_poll_that_repeats_its_offset_soon_waits_for_news(bot, world, clock, ann):
    assert await bot.get_updates() == []
    clock.time += 2
    poll = asyncio.create_task(bot.get_updates())
    await world.updates.until_quiet()
    ann.say("a")
    assert len(await poll) == 1


async def test_presses_expire_long_before_messages(bot, clock, ann, fetch):
    await bot.send_message(ann.id, "a", reply_markup=keyboard("b"))
    ann.press("b")
    ann.say("kept")
    clock.time += 151
    assert [update.event_type for update in await fetch()] == ["message"]


async def test_allowed_updates_are_remembered(bot, clock, ann, bo, group, fetch):
    ann.leave(group)
    assert [update.event_type for update in await fetch()] == ["message"]
    await bot.get_updates(allowed_updates=["chat_member"])
    clock.time += 3
    await bot.get_updates()
    bo.leave(group)
    assert [update.event_type for update in await fetch()] == ["chat_member"]


async def test_a_long_poll_parks_until_there_is_news(bot, world, ann):
    assert not world.updates.quiet
    poll = asyncio.create_task(bot.get_updates(timeout=50))
    await world.updates.until_quiet()
    ann.say("news")
    assert not world.updates.quiet
    assert (await poll)[0].message.text == "news"


async def test_a_second_poller_or_a_revoked_token_ends_a_poll(bot, world):
    older = asyncio.create_task(bot.get_updates(timeout=50))
    await world.updates.until_quiet()
    newer = asyncio.create_task(bot.get_updates(timeout=50))
    with refused("Conflict: terminated by other getUpdates request"):
        await older
    world.revoke_token()
    for call in (newer, bot.get_me()):
        with refused("Unauthorized"):
            await call


async def test_a_repeated_update_comes_once_more(bot, world, ann, fetch):
    ann.say("a")
    (update,) = await fetch()
    world.updates.repeat()
    assert [again.update_id for again in await bot.get_updates(offset=update.update_id + 1)] == [
        update.update_id
    ]
    assert await fetch() == []


class Receiver:
    """A webhook that fails each text as often as `failures` says."""

    def __init__(self):
        self.failures, self.attempts, self.secrets = {}, [], set()
        self.finished = asyncio.Event()

    async def receive(self, request):
        text = (await request.json())["message"]["text"]
        self.attempts.append(text)
        self.secrets.add(request.headers.get("X-Telegram-Bot-Api-Secret-Token"))
        if text == "last":
            self.finished.set()
        return web.Response(status=500 if self.attempts.count(text) <= self.failures.get(text, 0) else 200)


@pytest.fixture
async def receiver():
    receiver, app = Receiver(), web.Application()
    app.router.add_post("/webhook", receiver.receive)
    async with TestServer(app) as server:
        receiver.url = str(server.make_url("/webhook"))
        yield receiver


async def test_a_failing_update_is_retried_and_holds_up_only_its_chat(receiver, bot, world, clock, ann, bo):
    receiver.failures["first"] = 4
    ann.say("first")
    ann.say("last")
    bo.say("other")
    await bot.set_webhook(receiver.url, secret_token="s3cret")
    await receiver.finished.wait()
    await world.updates.until_quiet()
    assert receiver.attempts[-2:] == ["first", "last"] and receiver.attempts.count("other") == 1
    assert (clock.sleeps, receiver.secrets) == ([2, 4, 8], {"s3cret"})
    info = await bot.get_webhook_info()
    assert (info.url, info.pending_update_count) == (receiver.url, 0)
    assert info.last_error_message == "Wrong response from the webhook: 500 Internal Server Error"


async def test_a_webhook_excludes_polling(receiver, bot):
    with refused("secret token contains unallowed characters"):
        await bot.set_webhook(receiver.url, secret_token="a b")
    await bot.set_webhook(receiver.url)
    with refused("Conflict: can't use getUpdates method while webhook is active"):
        await bot.get_updates()
    await bot.delete_webhook()
    assert await bot.get_updates() == []


async def test_a_webhook_must_be_on_loopback(bot, world):
    # A reserved name that never resolves, and no update waits: nothing is posted even if this fails.
    with refused("only to loopback addresses"):
        await bot.set_webhook("https://bot.invalid/webhook")
    assert world.updates.webhook is None

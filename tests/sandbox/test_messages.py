from io import BytesIO

import pytest
from aiogram.exceptions import TelegramMigrateToChat, TelegramRetryAfter
from aiogram.types import BufferedInputFile, EphemeralMessageParameters, ReplyParameters
from PIL import Image

from bot.sandbox import NotPossible, World
from tests.sandbox.helpers import keyboard, refused


async def test_a_person_sees_what_was_sent_and_each_edit(bot, clock, ann, bo, group):
    html = f'<a href="tg://user?id={bo.id}">Bo</a> <a href="tg://user?id=5">nobody</a>'
    sent = await bot.send_message(group.id, html, reply_markup=keyboard("Join", style="success"))
    seen = ann.last(group)
    assert (seen.text, seen.html, seen.labels) == ("Bo nobody", html, ["Join"])
    assert [entity.user.first_name for entity in sent.entities] == ["Bo"]
    clock.time += 5
    await sent.edit_text("@Ann_A")
    assert [(version.at - seen.date, version.text) for version in seen.history] == [
        (0, "Bo nobody"),
        (5, "@Ann_A"),
    ]
    assert (seen.pinged, seen.mentioned, seen.buttons) == ({bo}, {ann}, [])


async def test_who_cannot_be_written_to(bot, world, ann, bo):
    stranger = world.person("Cy", started=False)
    ann.block()
    bo.delete_account()
    for chat_id, error in [
        (stranger.id, "Forbidden: bot can't initiate conversation with a user"),
        (ann.id, "Forbidden: bot was blocked by the user"),
        (bo.id, "Forbidden: user is deactivated"),
        (5, "Bad Request: chat not found"),
    ]:
        with refused(error):
            await bot.send_message(chat_id, "hi")
        with refused("Bad Request: PEER_ID_INVALID" if chat_id == stranger.id else error):
            await bot.send_chat_action(chat_id, "typing")
    stranger.follow("https://t.me/dicedon_bot?start=x")
    ann.unblock()
    assert await bot.send_message(stranger.id, "hi") and await bot.send_message(ann.id, "hi")
    assert len(world.errors) == 8


@pytest.mark.parametrize(
    ("markup", "error"),
    [
        (keyboard("a", callback_data="я" * 33), "BUTTON_DATA_INVALID"),
        (keyboard("a", callback_data=None), "Text buttons are unallowed in the inline keyboard"),
        (keyboard("a", callback_data=None, url="nowhere"), "BUTTON_URL_INVALID"),
        (keyboard(*"123456789"), "reply markup is too long"),
        (keyboard("a" * 10_000, callback_data="a"), "reply markup is too long"),
    ],
)
async def test_bad_keyboards(bot, ann, markup, error):
    with refused(error):
        await bot.send_message(ann.id, "hi", reply_markup=markup)


async def test_refused_edits(bot, ann):
    sent = await bot.send_message(ann.id, f'<b>a</b> <a href="tg://user?id={ann.id}">b</a>')
    with refused("message is not modified"):
        await sent.edit_text(f'<strong>a</strong> <a href="tg://user?id={ann.id}">b</a> ')
    with refused("MESSAGE_TOO_LONG"):
        await sent.edit_text("a" * 4097)
    with refused("message can't be edited"):
        await bot.edit_message_text("b", chat_id=ann.id, message_id=ann.say("mine").id)
    ann.delete(ann.last())
    with refused("message to edit not found"):
        await sent.edit_reply_markup(reply_markup=keyboard("a"))
    with refused("message to delete not found"):
        await sent.delete()
    with refused("message to be replied not found"):
        await sent.reply("b")
    lenient = ReplyParameters(message_id=sent.message_id, allow_sending_without_reply=True)
    assert not (await sent.answer("b", reply_parameters=lenient)).reply_to_message


async def test_deleting_needs_the_right_and_a_young_message(bot, world, clock, ann, group):
    first, second = ann.say("a", group), ann.say("b", group)
    await bot.delete_messages(group.id, [first.id, 999])
    assert ann.sees(group) == [second]
    group.promote(world.bot, can_delete=False)
    with refused("message can't be deleted"):
        await bot.delete_message(group.id, second.id)
    own = await bot.send_message(group.id, "c")
    clock.time += 48 * 3600
    with refused("message can't be deleted"):
        await own.delete()


async def test_a_muted_kicked_or_departed_bot(bot, world, group, fetch):
    sent = await bot.send_message(group.id, "a")
    group.mute_bot()
    with refused("not enough rights to send text messages to the chat"):
        await sent.answer("b")
    with refused("have no write access to the chat"):
        await sent.edit_text("b")
    group.kick_bot()
    with refused("Forbidden: bot was kicked from the supergroup chat"):
        await sent.answer("b")
    group.add(world.bot)
    await bot.leave_chat(group.id)
    with refused("Forbidden: bot is not a member of the supergroup chat"):
        await bot.get_chat(group.id)
    changes = [update.my_chat_member for update in await fetch() if update.my_chat_member]
    assert [change.new_chat_member.status for change in changes] == ["restricted", "kicked", "member", "left"]


async def test_migration(bot, world, ann, fetch):
    old = world.group("Table", [ann], basic=True)
    new = old.migrate()
    leaving, arriving = (update.message for update in await fetch())
    assert (leaving.migrate_to_chat_id, arriving.migrate_from_chat_id) == (new.id, old.id)
    with pytest.raises(TelegramMigrateToChat) as moved:
        await bot.send_message(old.id, "a")
    await bot.send_message(moved.value.migrate_to_chat_id, "a")
    assert ann.last(new).text == "a"
    with pytest.raises(NotPossible):
        ann.say("b", old)


async def test_topics(bot, world, ann, fetch):
    forum = world.group("Forum", [ann], forum=True)
    topic = forum.open_topic("Games")
    ann.say("/r", forum, topic=topic)
    asked = (await fetch())[-1].message
    assert asked.is_topic_message and asked.reply_to_message.forum_topic_created
    await asked.answer("a")
    assert ann.last(forum).topic == topic
    with refused("message thread not found"):
        await bot.send_message(forum.id, "a", message_thread_id=1)
    forum.close_topic(topic)
    with refused("TOPIC_CLOSED"):
        await asked.answer("a")


async def test_a_chain_of_replies_has_a_thread_that_is_no_topic(bot, ann, bo, group, fetch):
    root = ann.say("a", group)
    bo.say("b", reply_to=root)
    reply = (await fetch())[-1].message
    assert (reply.message_thread_id, reply.is_topic_message) == (root.id, None)
    await bot.send_message(group.id, "c", message_thread_id=root.id)
    assert ann.last(group).thread is None


async def test_only_a_reply_enters_a_channels_comments(bot, ann, group, fetch):
    post = group.post_from_channel("News")
    ann.say("/r", reply_to=post)
    comment = (await fetch())[-1].message
    assert comment.reply_to_message.is_automatic_forward
    assert (await bot.get_chat(group.id)).linked_chat_id == comment.reply_to_message.sender_chat.id
    await bot.send_message(group.id, "outside", message_thread_id=comment.message_thread_id)
    await comment.reply("inside")
    assert [message.thread for message in ann.received(group)] == [None, post.id]


async def test_an_older_server_posts_an_ephemeral_message_for_everyone(bot, world, ann, bo, group):
    world.knows_ephemeral = False
    sent = await bot.send_message(group.id, "a", ephemeral_message_parameters={"receiver_user_id": ann.id})
    assert (sent.ephemeral_message_id, bo.last(group).text) == (None, "a")
    with refused("method not found"):
        await bot.delete_ephemeral_message(group.id, ann.id, 1)


async def test_only_a_photo_has_a_caption_to_edit_and_it_must_be_whole(bot, ann):
    jpeg = BytesIO()
    Image.effect_noise((200, 100), 50).save(jpeg, "JPEG")
    with refused("IMAGE_PROCESS_FAILED"):
        await bot.send_photo(ann.id, BufferedInputFile(jpeg.getvalue()[:2000], "cut.jpg"))
    text = await bot.send_message(ann.id, "words")
    photo = await bot.send_photo(ann.id, BufferedInputFile(jpeg.getvalue(), "a.jpg"), caption="old")
    await bot.edit_message_caption(chat_id=ann.id, message_id=photo.message_id, caption="new")
    assert (ann.last().text, ann.last().photo.width) == ("new", 200)
    for reason, message, caption in [
        ("message is not modified", photo, "new"),
        ("message caption is too long", photo, "a" * 1025),
        ("there is no caption", text, "new"),
    ]:
        with refused(reason):
            await bot.edit_message_caption(chat_id=ann.id, message_id=message.message_id, caption=caption)


async def test_photos_and_voice_notes(bot, ann, bo, fetch):
    png = BytesIO()
    Image.new("RGB", (40, 30)).save(png, "PNG")
    sent = await bot.send_photo(ann.id, BufferedInputFile(png.getvalue(), "a.png"), caption="<b>odds</b>")
    assert (sent.photo[0].width, sent.caption, ann.last().photo.data) == (40, "odds", png.getvalue())
    with refused("message caption is too long"):
        await bot.send_photo(ann.id, sent.photo[0].file_id, caption="a" * 1025)
    with refused("IMAGE_PROCESS_FAILED"):
        await bot.send_photo(ann.id, BufferedInputFile(b"text", "a.png"))
    ann.send_voice(seconds=7)
    await bot.send_voice(bo.id, (await fetch())[0].message.voice.file_id)
    assert bo.last().voice.duration == 7
    with refused("wrong file identifier"):
        await bot.send_voice(bo.id, "unknown")


async def test_a_group_takes_twenty_sends_and_edits_a_minute(bot, world, clock, group):
    world.flood.enabled = True
    sent = await bot.send_message(group.id, "first")
    for number in range(19):
        clock.time += 1
        await sent.edit_text(str(number))
    with pytest.raises(TelegramRetryAfter, match="Too Many Requests: retry after 41") as flood:
        await sent.answer("one more")
    assert await bot.send_chat_action(group.id, "typing")
    clock.time += flood.value.retry_after
    await sent.answer("one more")
    assert world.flood.refusals == 1


@pytest.mark.parametrize(("chats", "burst"), [(1, 10), (36, 35)])
async def test_bursts_are_tolerated_up_to_a_point(bot, world, clock, chats, burst):
    world.flood.enabled = True
    people = [world.person("P") for _ in range(chats)]
    for number in range(burst):
        await bot.send_message(people[number % chats].id, "a")
    with refused("retry after 1"):
        await bot.send_message(people[-1].id, "a")
    clock.time += 1
    await bot.send_message(people[-1].id, "a")


async def test_an_ephemeral_message_is_seen_by_one(bot, ann, bo, group):
    to_ann = EphemeralMessageParameters(receiver_user_id=ann.id)
    sent = await bot.send_message(group.id, "secret", ephemeral_message_parameters=to_ann)
    assert (sent.message_id, sent.receiver_user.id, bo.sees(group)) == (0, ann.id, [])
    address = {
        "chat_id": group.id,
        "receiver_user_id": ann.id,
        "ephemeral_message_id": sent.ephemeral_message_id,
    }
    await bot.edit_ephemeral_message_text(**address, text="changed")
    await bot.edit_ephemeral_message_reply_markup(**address, reply_markup=keyboard("Kill"))
    assert (ann.last(group).text, ann.last(group).labels) == ("changed", ["Kill"])
    with pytest.raises(NotPossible):
        bo.press("Kill", ann.last(group))
    await bot.delete_ephemeral_message(**address)
    assert ann.sees(group) == []


async def test_a_bot_that_is_no_admin_has_fifteen_seconds_after_a_press(bot, world, clock, ann, bo, group):
    group.demote(world.bot)
    await bot.send_message(group.id, "board", reply_markup=keyboard("Act"))
    press = ann.press("Act", group)

    def whisper(person):
        asked = EphemeralMessageParameters(
            receiver_user_id=person.id, callback_query_id=press.id, replace_callback_query_message=True
        )
        return bot.send_message(group.id, "choices", ephemeral_message_parameters=asked)

    with refused("BOT_NOT_ADMIN"):
        await whisper(bo)
    await whisper(ann)
    assert [[seen.text for seen in person.sees(group)] for person in (ann, bo)] == [["choices"], ["board"]]
    clock.time += 16
    with refused("BOT_NOT_ADMIN"):
        await whisper(ann)


async def test_an_ephemeral_command_and_its_answer_are_hidden(bot, world, ann, bo, group, fetch):
    group.demote(world.bot)
    await bot.set_my_commands([{"command": "kill", "description": "Kill", "is_ephemeral": True}])
    ann.say("/kill Bo", group)
    command = (await fetch())[-1].message
    with refused("must be ephemeral"):
        reply = ReplyParameters(ephemeral_message_id=command.ephemeral_message_id)
        await bot.send_message(group.id, "noted", reply_parameters=reply)
    await command.reply("noted")
    assert (len(ann.sees(group)), bo.sees(group)) == (2, [])


def test_history_is_bounded():
    ann = World(history=3).person("Ann")
    for text in "abcde":
        ann.say(text)
    assert [message.text for message in ann.sees()] == ["c", "d", "e"]

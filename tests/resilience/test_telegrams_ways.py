"""Where Telegram is less kind than one would guess."""

import pytest
from aiogram.exceptions import TelegramNetworkError

from bot.sandbox import ApiError, BadGateway, Delay, Refuse
from tests.support.players import Party


def links(person, chat=None):
    """What Telegram has made tappable in the bot's messages, by itself."""
    return [
        message.text[span.start : span.end]
        for message in person.received(chat)
        for span in message.content.spans
        if span.type in ("url", "email", "mention")
    ]


@pytest.mark.parametrize("typed", [False, True], ids=["pressed", "typed"])
async def test_someone_who_never_started_the_bot_gets_a_link_and_a_seat(stage, typed):
    party = await Party.in_group(stage, 2)
    newcomer = stage.world.person("Zoe", started=False)
    newcomer.join(party.group)
    if typed:
        (answer,) = await stage.say(newcomer, "/register", party.group)
        newcomer.follow(answer.buttons[0].url)
    else:
        newcomer.follow((await stage.press(newcomer, "Join", party.group)).url)
    assert "3. Zoe" in await party.say(party.host, "/list")


async def test_a_join_whose_probe_fails_gets_the_link_that_works_for_everyone(stage):
    party = await Party.in_group(stage, 2)
    newcomer = stage.world.person("Zoe", started=False)
    newcomer.join(party.group)
    stage.world.faults.add(BadGateway(), "sendChatAction", times=None)
    press = newcomer.press("Join", party.group)
    await stage.wait(2, step=0.5)
    newcomer.follow(press.url)
    assert "3. Zoe" in await party.say(party.host, "/list")


async def test_a_board_that_telegram_calls_invalid_is_posted_anew(stage):
    party = await Party.playing(stage, 5)
    await party.night()
    old = party.board
    stage.world.faults.add(Refuse(ApiError(400, "MESSAGE_ID_INVALID")), "editMessageText")
    await party.say(party.people[1], "/punish Ann")
    assert party.board is not old
    assert "(Bob)" in party.board.text


async def test_where_photos_are_barred_odds_gives_its_text(stage):
    ann = stage.world.person("Ann")
    group = stage.world.group("Words only", [ann])
    group.mute_bot(only=["photos"])
    asked = ann.say("/odds@dicedon_bot 2d6", group)
    await stage.until(lambda: ann.received(group) or ann.received())
    answer = ann.last(group)
    assert (answer.photo, answer.reply_to) == (None, asked)
    assert "16.7%" in answer.text


async def test_a_listener_who_refuses_voice_notes_is_told_of_one_and_keeps_their_seat(stage):
    party = await Party.in_private(stage, 3, "/opt VOICE 1")
    deaf = party.people[1]
    deaf.refuse_voice_notes()
    party.host.send_voice()
    await stage.settle()
    assert "Ann: 🎤" in deaf.last().text
    assert "privacy settings" in deaf.last().text
    assert party.people[2].last().voice
    assert "3 players" in await party.whisper(party.host, "/count")


async def test_a_look_up_that_a_flood_limit_holds_for_eight_seconds_still_counts(stage, monkeypatch):
    party = await Party.playing(stage, 5)
    session = stage.bot.services.api.bot.session
    make_request = session.make_request

    async def timing_out_on_the_stages_clock(bot, method, timeout):  # noqa: ASYNC109
        started = stage.clock.now()
        answer = await make_request(bot, method, timeout)
        if method.__api_method__ != "getUpdates" and stage.clock.now() - started >= timeout:
            raise TelegramNetworkError(method, "timed out")
        return answer

    monkeypatch.setattr(session, "make_request", timing_out_on_the_stages_clock)
    stage.world.faults.add(Delay(8), "getChatMember")
    party.group.owner.say("/extend", party.group)
    await stage.wait(8)
    assert "232 seconds are left" in await party.say(party.host, "/timeout")


@pytest.mark.parametrize("depth", [1, 2], ids=["comment", "answer-to-a-comment"])
async def test_a_game_opened_in_a_channels_comments_stays_there(stage, depth):
    people = [stage.world.person(name) for name in ("Ann", "Bob", "Cyd", "Dee", "Eli")]
    party = Party(stage, people, stage.world.group("Comments", people))
    post, other_post = (party.group.post_from_channel(text) for text in ("Mafia tonight", "Other news"))
    opening = post if depth == 1 else people[1].say("Yes!", reply_to=post)
    await party.say(party.host, "/mafia", reply_to=opening)
    for person in people[1:]:
        await stage.press(person, "Join", party.group)
    await stage.press(party.host, "How to play", party.group)
    await stage.press(party.host, "Start", party.group)
    here, elsewhere = (party.host.say("psst", reply_to=each) for each in (post, other_post))
    await stage.settle()
    assert (here.deleted, elsewhere.deleted) == (True, False)
    await party.kill(party.citizens[-1])
    await party.lynch(party.mafia[0])
    await stage.press(party.host, "Play again", party.group)
    assert "Join" in party.board.labels
    assert {message.thread for message in party.host.received(party.group)} == {post.id}


async def test_a_game_opened_in_an_ordinary_reply_quotes_nothing(stage):
    ann = stage.world.person("Ann")
    group = stage.world.group("Friends", [ann])
    (lobby,) = await stage.say(ann, "/mafia", reply_to=ann.say("Who plays?", group), chat=group)
    assert lobby.reply_to is None


@pytest.mark.parametrize(
    "link",
    [
        "t.me/spam",
        "https://a.example/x",
        "HTTP://localhost/",
        "tg://join?i=1",
        "пример.рф",
        "me@a.example",
        "10.0.0.1/x",
        "@spammer",
        "a.b.co",
    ],
)
async def test_links_in_names_labels_and_relayed_lines_are_inert(stage, link):
    spammer, stranger = stage.world.person(link), stage.world.person("Bob")
    assert spammer.say(link).content.spans
    for person in (stranger, spammer):
        await stage.say(person, "/mafia quick")
    await stage.say(spammer, f"see {link} now")
    assert link in stranger.last().text.replace("\u2060", "")
    group = stage.world.group("Friends", [spammer, stranger])
    for command in (
        f'/roll d6 "{link}"',
        f"/ask {link}",
        f"/pick {link}, {link}",
        "/secret",
        f"/init {link} +1",
    ):
        assert await stage.say(spammer, command, group)
    assert links(stranger) == links(stranger, group) == []


async def test_a_fight_begun_in_a_channels_comments_stays_there(stage):
    ann = stage.world.person("Ann")
    group = stage.world.group("Comments", [ann])
    post = group.post_from_channel("An ambush")
    await stage.say(ann, "/init Ann +1, Ogre +2", group, reply_to=post)
    await stage.press(ann, "Track", group)
    assert "Next" in " ".join(ann.last(group).labels)
    assert {message.thread for message in ann.received(group)} == {post.id}

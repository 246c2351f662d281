import asyncio
import random
import re
from unittest.mock import patch

import pytest

from bot.sandbox import ApiError, BadGateway, DropConnection, Hang, Refuse
from bot.store.errors import DatabaseAwayError
from tests.support.players import Party


def sends(stage, chat, method="sendMessage"):
    return [call for call in stage.world.calls if call.method == method and call.chat_id == chat.id]


async def test_thirty_five_voters_cause_no_429_and_the_board_keeps_up(stage):
    party = await Party.playing(stage, 35)
    await party.night()
    await stage.wait(60)
    await stage.pace()
    chance, board = random.Random(1), party.board
    *voters, last_to_vote = party.people
    votes, states = {}, [(stage.clock.now(), {})]

    def shown():
        counts = re.findall(r"^\W*(\d+)\. .*\((.*)\)", board.text, re.MULTILINE)
        return {name.strip(): int(seat) for seat, names in counts for name in names.split(",")}

    lags = []
    for second in range(100):
        if second < 85:
            for voter in (voters[(2 * second + offset) % len(voters)] for offset in (0, 1)):
                target = chance.choice([person for person in party.people if person is not voter])
                party.tap(voter, "vote", target, party.group)
                votes[voter.name] = party.people.index(target) + 1
                states.append((stage.clock.now(), dict(votes)))
            if second % 5 == 0:
                chance.choice(voters).say("/roll d20", party.group)
        await stage.wait(1)
        on_board = shown()
        on_show = max(index for index, (_, state) in enumerate(states) if state == on_board)
        lags.append(stage.clock.now() - states[on_show + 1][0] if states[on_show + 1 :] else 0)

    assert shown() == votes
    assert max(lags) < 10
    party.tap(last_to_vote, "vote", None, party.group)
    await stage.wait(360)
    await stage.wait(30, step=1)
    assert "Night 2" in party.transcript
    assert stage.world.flood.refusals == 0


async def test_the_pacer_keeps_to_each_limit_and_to_each_chats_order(stage):
    await stage.pace()
    people = [stage.world.person(f"P{number}") for number in range(70)]
    group = stage.world.group("Busy", people)
    for number, person in enumerate(people):
        person.say("/roll d6")
        if number < 25:
            person.say(f"/roll d6 # n{number}", group)
    await stage.wait(85, step=1)
    assert all(person.received() for person in people)
    assert re.findall(r"n(\d+)", " ".join(m.text for m in people[0].received(group))) == [
        *map(str, range(25))
    ]
    assert stage.world.flood.refusals == 0


async def test_a_games_messages_go_before_waiting_dice(stage):
    party = await Party.playing(stage, 5, options=["NIGHT-TALK 1"])
    await stage.pace()
    for _ in range(8):
        party.host.say("/roll d20", party.group)
    await stage.settle()
    before = party.host.received(party.group)
    await party.night()
    await stage.wait(20, step=1)
    is_roll = [each.reply_to is not None for each in party.host.received(party.group) if each not in before]
    assert is_roll == [False] * 2 + [True] * 5


async def test_a_slow_chat_holds_up_no_other_and_its_edits_collapse(stage):
    slow, other = [await Party.playing(stage, 6) for _ in range(2)]
    await slow.night()
    board, hang = slow.board, Hang()
    stage.world.faults.add(hang, chat_id=slow.group.id)
    for voter in slow.people[1:]:
        slow.tap(voter, "vote", slow.host, slow.group)
        await stage.settle()
    await other.night()
    assert other.board.text.startswith("Day 1")
    assert await stage.say(slow.host, "/roll d6")

    hang.release()
    await stage.settle()
    assert len(board.history) == 3
    assert slow.people[-1].name in re.search("🗳 5 .*", board.text)[0]


async def test_retry_after_holds_the_whole_chat_for_that_long(stage):
    party = await Party.playing(stage, 5)
    stage.world.faults.add(Refuse.flood(17), chat_id=party.group.id)
    await party.night()
    party.host.say("/roll d6", party.group)
    await stage.settle()
    tried = len(stage.world.calls)
    await stage.wait(16, step=4)
    assert len(stage.world.calls) == tried
    await stage.wait(1)
    assert party.board.text.startswith("Day 1")
    assert any(message.reply_to for message in party.host.received(party.group))


@pytest.mark.parametrize("fault", [BadGateway(), Refuse(ApiError(500))], ids=["html", "500"])
async def test_server_errors_are_retried_with_back_off(stage, fault):
    ann, start = stage.world.person("Ann"), stage.clock.now()
    stage.world.faults.add(fault, "sendMessage", times=4)
    ann.say("/roll d6")
    await stage.wait(20, step=1)
    assert [call.at - start for call in sends(stage, ann.private)] == [0, 1, 3, 7, 15]
    assert len(ann.received()) == 1


async def test_a_call_that_times_out_is_tried_again(stage, monkeypatch):
    ann, session = stage.world.person("Ann"), stage.bot.services.api.bot.session
    make_request, gave_up = session.make_request, asyncio.Event()

    async def impatient(bot, method, timeout):  # noqa: ASYNC109
        first_send = method.__api_method__ == "sendMessage" and not sends(stage, ann.private)
        try:
            return await make_request(bot, method, 0.5 if first_send else timeout)
        finally:
            if first_send:
                gave_up.set()

    monkeypatch.setattr(session, "make_request", impatient)
    stage.world.faults.add(Hang(), "sendMessage")
    ann.say("/roll d6")
    await gave_up.wait()
    await stage.wait(1)
    await stage.until(ann.received)
    assert [call.status for call in sends(stage, ann.private)] == [None, 200]


async def test_a_message_whose_answer_is_lost_is_sent_again_and_no_other_is(stage):
    party = await Party.playing(stage, 5)
    stage.world.faults.add(DropConnection(), "sendPhoto", chat_id=party.group.id)
    await party.night()
    await stage.wait(1)
    assert party.transcript.count("Nobody died in the night") == 2
    assert sum(message.text.startswith("Day 1") for message in party.host.received(party.group)) == 1


async def test_a_message_that_telegram_rejects_is_dropped_and_the_game_goes_on(bare_stage, logs):
    await bare_stage.start()
    party = await Party.playing(bare_stage, 5, options=["PICTURES 0"])
    bare_stage.world.faults.add(Refuse(ApiError(400, "NEW_RULE")), "sendMessage", chat_id=party.group.id)
    await party.night()
    assert "Nobody died in the night" not in party.transcript
    assert party.board.text.startswith("Day 1")
    assert [event["failure"] for event in logs if event["event"] == "call failed"] == ["rejected"]


async def test_a_chats_waiting_replies_are_bounded(stage):
    ann, hang = stage.world.person("Ann"), Hang()
    stage.world.faults.add(hang, "sendMessage")
    for _ in range(75):
        ann.say("/roll d6")
    await stage.settle()
    hang.release()
    await stage.settle()
    assert len(ann.received()) == 60
    assert await stage.say(ann, "/roll d6")


async def test_one_who_floods_is_told_once_and_others_are_served(stage):
    await stage.pace()
    ann, bob = stage.world.person("Ann"), stage.world.person("Bob")
    for _ in range(50):
        ann.say("/roll d6")
    assert await stage.say(bob, "/roll d6")
    await stage.wait(35, step=1)
    assert ["too fast" in message.text for message in ann.received()] == [False] * 20 + [True]
    assert "d6" in (await stage.say(ann, "/roll d6"))[0].text


async def test_what_was_written_calmly_during_an_outage_is_no_flood(stage):
    await stage.pace()
    ann = stage.world.person("Ann")
    await stage.stop()
    for _ in range(25):
        ann.say("/roll d6")
        stage.clock.advance(5)
    await stage.start()
    await stage.wait(35, step=1)
    assert ["d6" in message.text for message in ann.received()] == [True] * 25


async def test_a_command_that_waits_for_the_database_is_no_flood(bare_stage, logs):
    bot = await bare_stage.start(send_rate=30)
    ann = bare_stage.world.person("Ann")
    with patch.object(bot.runner.database, "_atomically", side_effect=DatabaseAwayError):
        ann.say("/mafia private")
        await bare_stage.wait(60, step=2)
    await bare_stage.wait(10, step=1)
    assert any("/mafia join" in message.text for message in ann.received())
    assert not any("too fast" in message.text for message in ann.received())

import re

import pytest

from tests.support.dicing import load_dice, table_fixture  # noqa: F401

STALE = "This button no longer works."
NOT_YOURS = "This secret roll is not yours to see."


@pytest.mark.parametrize("command", ["/panel d6; d8", "/secret d6"])
async def test_forged_moved_and_orphaned_buttons_are_refused(table, command):
    ann, stage = table.ann, table.stage
    message, other = await table.ask(command), await table.ask(command + "+1")
    (elsewhere,) = await stage.say(ann, command)
    data = message.buttons[-1].data
    altered = [data[:place] + "~" + data[place + 1 :] for place in range(len(data))]
    for forged in [*altered, data[:2], data[:-1], data + "é", data[:2] + "\u0661:x"]:
        assert (await table.forge(ann, forged, message)).text == STALE
    for moved_to in (other, elsewhere):
        assert (await table.forge(ann, data, moved_to)).text == STALE
    table.group.owner.delete(message)
    assert (await table.forge(ann, data, message)).text == STALE
    assert ann.received(table.group) == [other]
    assert len(message.history) == len(other.history) == len(elsewhere.history) == 1


async def test_a_better_secret_cannot_be_revealed_in_place_of_its_twin(table):
    first, twin = await table.ask("/secret d20"), await table.ask("/secret d20")
    assert (await table.forge(table.ann, twin.find_button("Reveal").data, first)).text == STALE


async def test_peek_and_reveal_agree_across_a_restart_and_only_for_the_roller(table):
    ann, stage = table.ann, table.stage
    secret = await table.ask('/secret d1000000000000+3 "stealth"')
    assert secret.text.endswith('d1000000000000+3 "stealth"\nOnly Ann can peek or reveal it.')
    for label in ("Peek", "Reveal"):
        assert (await stage.press(table.bo, label, secret)).text == NOT_YOURS
    peek = await stage.press(ann, "Peek", secret)
    assert peek.alert
    assert re.fullmatch(r"stealth\n1d1000000000000 \+ 3 = \d+\n\[\d+\] \+ 3", peek.text)
    assert len(secret.history) == 1

    await stage.restart()
    await stage.press(ann, "Reveal", secret)
    assert secret.text == f"🔓 Ann · #{secret.reply_to.id}\n{peek.text}"
    assert table.usage == [("secret", "group", "1dN")]


async def test_each_secret_has_dice_of_its_own(table):
    secrets = [await table.ask("/secret d1000000000000") for _ in range(2)]
    assert len({(await table.stage.press(table.ann, "Peek", secret)).text for secret in secrets}) == 2


async def test_reveal_happens_once(table):
    secret = await table.ask("/secret")
    reveal = secret.find_button("Reveal").data
    table.ann.press_data(reveal, secret)
    await table.forge(table.ann, reveal, secret)
    assert (await table.forge(table.ann, reveal, secret)).text == STALE
    assert (len(secret.history), secret.buttons) == (2, [])
    assert table.ann.received(table.group) == [secret]


async def test_sent_as_a_reply_a_secret_is_only_for_the_person_replied_to(table):
    secret = await table.ask("/secret d1", reply_to=table.bo.say("Roll for me?", table.group))
    assert "Only Bo can" in secret.text
    assert (await table.stage.press(table.ann, "Peek", secret)).text == NOT_YOURS
    assert (await table.stage.press(table.bo, "Peek", secret)).text == "1d1 = 1\n[1]"


async def test_a_topics_opening_or_a_bots_message_is_nobody_to_reply_to(table):
    in_topic = await table.ask("/secret", topic=table.group.open_topic("Dungeon"))
    to_bot = await table.ask("/secret", reply_to=await table.ask("/roll"))
    assert "Only Ann can" in in_topic.text
    assert "Only Ann can" in to_bot.text


async def test_an_anonymous_admins_secret_is_for_the_admins(table):
    table.group.promote(table.ann, anonymous=True)
    secret = await table.ask("/secret d1")
    assert secret.text.startswith("🔒 Tavern")
    assert "Only this group's admins" in secret.text
    assert (await table.stage.press(table.bo, "Peek", secret)).text == NOT_YOURS
    assert (await table.stage.press(table.ann, "Peek", secret)).text == "1d1 = 1\n[1]"


@pytest.mark.parametrize(
    ("notation", "alert"),
    [
        ("2d6kh1", "2d6kh1 = 5\n[5, (4)]"),
        ("100d6", "100d6 = 450"),
        ("20xd6+1", ", ".join(["6", "5"] * 10)),
        ("20xd20 vs 5", ", ".join(["5✓", "4✗"] * 10)),
    ],
)
async def test_a_peek_loses_detail_but_no_total(table, monkeypatch, notation, alert):
    load_dice(monkeypatch, 5, 4)
    assert (await table.stage.press(table.ann, "Peek", await table.ask(f"/secret {notation}"))).text == alert


@pytest.mark.parametrize(
    ("notation", "complaint"),
    [("20xd1+10**12", "more results than a peek"), ("1d0", "side"), (f'd6 "{"x" * 1000}"', "too long")],
    ids=["totals", "fault", "label"],
)
async def test_a_secret_that_could_not_be_shown_is_refused_at_once(table, notation, complaint):
    answer = await table.ask(f"/secret {notation}")
    assert complaint in answer.text
    assert not answer.buttons


async def test_a_channel_is_told_that_it_could_not_peek(table):
    command = (await table.ask("/secret")).reply_to.to_json()
    channel = {"id": -1009, "type": "channel", "title": "News"}
    table.stage.world.updates.push("message", command | {"sender_chat": channel}, table.group.id)
    await table.stage.settle()
    assert table.ann.last(table.group).text.startswith("A channel can't press buttons.")

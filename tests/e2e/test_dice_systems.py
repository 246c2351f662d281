"""Game systems through the real bot: every way to roll, and Year Zero's push."""

import re

from bot.sandbox.faults import BadGateway
from tests.support.dicing import load_dice, table_fixture  # noqa: F401

PUSH = "🎲 Push"
NOT_YOURS = "Only the player who rolled can push."
VAMPIRE = "vtm3h1 vs 4 = Messy critical\n5 successes, margin 1\n[10, 7] · Hunger [10]"


def pools(message):
    return [[int(face) for face in pool.split(", ")] for pool in re.findall(r"\[(.*?)\]", message.text)]


async def test_every_way_to_roll_shows_the_verdict_and_the_faces(table, monkeypatch):
    load_dice(monkeypatch, 10, 7, 10)
    for command in ("/roll", "/full"):
        assert (await table.ask(f'{command} v5 3 1 vs 4 "bite"')).text == f"bite\n{VAMPIRE}"
    assert (await table.ask("/roll 2x vtm3h1 vs 4")).text == f"{VAMPIRE}\n{VAMPIRE}"
    assert (await table.inline("vtm3h1 vs 4")).choose().text == VAMPIRE

    await table.stage.press(table.bo, "Bite", await table.ask("/panel Bite: vtm3h1 vs 4"))
    assert table.bo.last(table.group).text == f"🎲 Bo · Bite\n{VAMPIRE}"

    secret = await table.ask("/secret vtm3h1 vs 4")
    assert (await table.stage.press(table.ann, secret.labels[0], secret)).text == VAMPIRE
    await table.stage.press(table.ann, secret.labels[1], secret)
    assert secret.text.endswith(VAMPIRE)
    assert {shape for _, _, shape in table.usage} == {None, "vtm", "2xvtm"}


async def test_the_roller_pushes_once_after_a_restart_and_ones_do_damage(table, monkeypatch):
    topic = table.group.open_topic("Zone")
    with monkeypatch.context() as loaded:
        load_dice(loaded, 3, 1, 6, 1, 6, 2, 1)
        rolled = await table.ask("/roll yz 3 2 2", topic=topic)
    assert (rolled.labels, pools(rolled)) == ([PUSH], [[3, 1, 6], [1, 6], [2, 1]])
    data = rolled.buttons[0].data
    await table.stage.restart()
    assert (await table.stage.press(table.bo, PUSH, rolled)).text == NOT_YOURS

    load_dice(monkeypatch, 1, 6, 4)
    # A double tap: both presses are on their way before the button goes.
    table.ann.press_data(data, rolled)
    await table.forge(table.ann, data, rolled)
    late = await table.forge(table.ann, data, rolled)
    _, pushed = table.ann.received(table.group)
    assert pushed.text == (
        "🎲 Ann · Pushed roll\n"
        "yz 3 2 2 = Success\n3 successes, 2 damage, 1 gear damage\n"
        "base [6, 1, 1] · skill [6, 6] · gear [1, 4]"
    )
    assert (pushed.reply_to, pushed.topic, pushed.labels, rolled.labels) == (rolled, topic, [], [])
    assert late.text == "This roll has already been pushed."


async def test_a_push_has_one_result_even_if_its_button_could_not_be_removed(table, monkeypatch):
    with monkeypatch.context() as loaded:
        load_dice(loaded, 3)
        first, second = await table.ask("/roll 40yz"), await table.ask("/roll 40yz")
    table.stage.world.faults.add(BadGateway(), "editMessageReplyMarkup")
    for rolled in (first, first, second):
        await table.stage.press(table.ann, PUSH, rolled)
    once, again, other = map(pools, table.ann.received(table.group)[2:])
    assert once == again != other


async def test_each_result_that_can_change_has_its_own_button(table, monkeypatch):
    load_dice(monkeypatch, 2, 6, 3, 3)
    rolled = await table.ask('/roll 1yz "sneak"; 1yz; d6; 1yz')
    assert rolled.labels == [f"{PUSH} · 1. sneak", f"{PUSH} · 4. 1yz"]
    used = rolled.buttons[0].data
    await table.stage.press(table.ann, rolled.labels[0], rolled)
    assert (await table.forge(table.ann, used, rolled)).text == "This roll has already been pushed."
    assert rolled.labels == [f"{PUSH} · 4. 1yz"]

    altered = rolled.buttons[0].data.replace(":1yz:", ":9yz:")
    assert (await table.forge(table.ann, altered, rolled)).text == "This button no longer works."
    assert not (await table.ask("/roll 2d6; sr4")).buttons


async def test_panels_secrets_and_inline_rolls_can_be_pushed(table, monkeypatch):
    load_dice(monkeypatch, 2)
    expected = "Pushed roll\n2yz = Failure (0 successes)\n[2, 2]"
    await table.stage.press(table.bo, "Sneak", await table.ask("/panel Sneak: 2yz"))
    await table.stage.press(table.bo, PUSH, table.bo.last(table.group))
    assert table.bo.last(table.group).text == f"🎲 Bo · {expected}"

    secret = await table.ask("/secret 2yz")
    await table.stage.press(table.ann, secret.labels[1], secret)
    await table.stage.press(table.ann, PUSH, secret)
    assert table.ann.last(table.group).text == f"🎲 Ann · {expected}"

    sent = (await table.inline("2yz")).choose()
    assert (await table.stage.press(table.bo, PUSH, sent)).text == NOT_YOURS
    await table.stage.press(table.ann, PUSH, sent)
    assert (sent.text, sent.labels) == (f"🎲 Ann · {expected}", [])
    assert not (await table.inline('2yz "sneak"')).choose().buttons

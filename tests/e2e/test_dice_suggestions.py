"""Mistakes in commands: the button under a suggestion, notes under a result, and mistyped commands."""

import pytest

from tests.support.bidi import on_screen
from tests.support.dicing import load_dice, table_fixture  # noqa: F401

STALE = "This button no longer works."


async def test_the_button_rolls_for_the_sender_in_the_errors_place_after_a_restart(table, monkeypatch):
    error = await table.ask("/full 4d6d1", topic=table.group.open_topic("Dungeon"))
    assert error.labels == ["🎲 4d6dl1", "🎲 (4d6)d1"]
    refused = await table.stage.press(table.bo, "🎲 4d6dl1", error)
    assert refused.text == "This button is for whoever sent the command."

    await table.stage.restart()
    load_dice(monkeypatch, 5, 4, 3, 2)
    await table.stage.press(table.ann, "🎲 4d6dl1", error)
    assert table.ann.received(table.group) == [error]
    assert (error.text, error.labels) == ("4d6dl1 = 12\n[5, 4, 3, 2]", [])
    assert table.usage == [("full", "group", None), ("full", "group", "4d6dl1")]


@pytest.mark.parametrize("typed", ["/roll 4d20d1", "/secret 4d20d1"])
async def test_presses_that_arrive_together_roll_once(table, typed):
    error = await table.ask(typed)
    first, second = (button.data for button in error.buttons)
    presses = [table.ann.press_data(data, error) for data in (first, first, second)]
    await table.stage.settle()
    presses.append(await table.forge(table.ann, first, error))
    assert [press.text for press in presses] == ["", STALE, STALE, STALE]
    assert [call.method for call in table.stage.world.calls].count("editMessageText") == 1
    assert "4d20dl1" in error.text


async def test_an_anonymous_admins_button_is_for_the_admins(table):
    table.group.promote(table.ann, anonymous=True)
    error = await table.ask("/secret d1 trap")
    await table.stage.press(table.bo, error.labels[0], error)
    assert "Did you mean" in error.text
    await table.stage.press(table.ann, error.labels[0], error)
    assert error.text.startswith("🔒 Tavern") and "Ann" not in error.text
    assert (await table.stage.press(table.ann, "Peek", error)).text == "trap\n1d1 = 1\n[1]"


async def test_a_secret_for_someone_else_gets_no_button_that_would_give_it_to_the_sender(table):
    talk = table.bo.say("I listen at the door", table.group)
    assert (await table.ask("/secret d20 listen", reply_to=talk)).labels == []
    assert (await table.ask("/roll d20 listen", reply_to=talk)).labels == ['🎲 d20 "listen"']


async def test_a_persian_suggestion_rolls_as_it_is_shown(table, monkeypatch):
    sara = table.seat("سارا", language="fa")
    error = await table.ask("/roll ۲د۶+۳ آتش", sara)
    assert on_screen(error.labels[0])[0].startswith("🎲 ۲د۶+۳ ")
    load_dice(monkeypatch, 3, 2)
    await table.stage.press(sara, error.labels[0], error)
    assert on_screen(error.text, "R") == ["شتآ", "2d6 + 3 = 8"]


async def test_a_note_gives_the_other_spelling_in_the_senders_language(table, monkeypatch):
    load_dice(monkeypatch, 17)
    answer = await table.ask("/roll d66", table.seat("Оля", language="ru"))
    assert answer.html == "<code>1d66</code> = <b>17</b>\n💡 Кубики как цифры числа: <code>dd66</code>"


async def test_a_secret_on_two_lines_is_two_rolls(table, monkeypatch):
    load_dice(monkeypatch, 2)
    secret = await table.ask("/secret d20+5\nd8+3")
    peek = await table.stage.press(table.ann, "Peek", secret)
    assert peek.text == "1d20 + 5 = 7\n[2] + 5\n1d8 + 3 = 5\n[2] + 3"


async def test_mistyped_commands_roll(table, monkeypatch):
    load_dice(monkeypatch, 2)
    for typed, start in {
        "/roll2d6": "2d6 = 4",
        "/R2D6+1 'x'": "x\n2d6 + 1",
        "/rolld20 adv": "2d20kh1",
        "/roll20": "1d20 =",
        "/full4d6kh3@dicedon_bot": "4d6kh3 = 6\n[",
        "/random10": "1d10 =",
        "/d20": "1d20 =",
        "/d20+5 vs 15": "1d20 + 5 vs 15",
        "/2к6": "2d6",
        "/۲د۶": "2d6",
        "/rol": "1d20 =",
        "/rol 2d6": "2d6",
        "/кщдд coc 60": "coc 60",
    }.items():
        assert (await table.ask(typed)).text.startswith(start), typed


async def test_other_bots_commands_are_left_alone(table):
    others = "/r34 /f1 /d1 /df /role /poll /troll /rolls /rollcall /dice /odd /d20_stats"
    for typed in (
        *others.split(),
        "/rol admin",
        "/d20@other_bot",
        "/rol@other_bot",
        "/roll2d6@other_bot",
        "/poll d20",
    ):
        assert await table.stage.say(table.ann, typed, table.group) == [], typed

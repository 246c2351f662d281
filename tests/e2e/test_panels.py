import pytest
from aiogram.types import InlineKeyboardMarkup

from tests.fixtures.saved import SECRET_KEY
from tests.support.bidi import DIRECTIONS, backwards, on_screen
from tests.support.dicing import load_dice, table_fixture  # noqa: F401

SHEET = "/panel Thorin:\n🗡 Sword: d20+7\nDamage: 2d6+4"
# What version 0.1.0 sent to the chat -1000.
RELEASED_TEXT = (
    "🎲 🗡 Attack: <code>d20+7</code>\n🎲 \u2068حمله\u2069: <code>۲د۶</code>\n"
    "🎲 luck: <code>d4 &#34;luck&#34;</code>\n🎲 Mixed: <code>d20+1w6</code>"
)
RELEASED_BUTTONS = {
    "🗡 Attack": "p:0:h-_O4qcTiyz6ifp7",
    "حمله": "p:1:E8tGNQMnOr8hDK7t",
    "luck": "p:2:L2BwAx-KHfAJe_4y",
    "Mixed": "p:3:Y6JoQ2H_AiBOxyhA",
}


async def rolled(table, person, label, panel):
    await table.stage.press(person, label, panel)
    return person.last(panel.chat).text


async def test_a_panel_rolls_for_whoever_presses_in_its_topic_after_a_restart(table, monkeypatch):
    topic = table.group.open_topic("Dungeon")
    panel = await table.ask("/panel 🗡 Attack: d20+7; Damage: 2d6+4", topic=topic)
    assert panel.text == "🎲 🗡 Attack: d20+7\n🎲 Damage: 2d6+4"
    assert panel.labels == ["🗡 Attack", "Damage", "▫️ Advantage", "▫️ Disadvantage"]
    await table.stage.restart()
    load_dice(monkeypatch, 2, 5)
    assert await rolled(table, table.bo, "Damage", panel) == "🎲 Bo · Damage\n2d6 + 4 = 11\n[2, 5] + 4"
    answer = table.ann.last(table.group)
    assert (answer.topic, answer.reply_to) == (topic, panel)
    assert table.usage == [("panel", "group", None), ("panel", "group", "2d6")]


async def test_a_released_panel_rolls_by_button_and_by_name_and_can_be_added_to(bare_stage, monkeypatch):
    stage = bare_stage
    ann = stage.world.person("Ann")
    group = stage.world.group("Tavern", [ann], owner=ann, id=-1000)
    bot = await stage.start(secret_key=SECRET_KEY)
    keys = [{"text": label, "callback_data": data} for label, data in RELEASED_BUTTONS.items()]
    await bot.services.api.bot.send_message(
        group.id, RELEASED_TEXT, reply_markup=InlineKeyboardMarkup(inline_keyboard=[keys[:3], keys[3:]])
    )
    panel = ann.last(group)
    load_dice(monkeypatch, 3)

    async def totals():
        for label in RELEASED_BUTTONS:
            await stage.press(ann, label, panel)
        return [on_screen(answer.html)[-2] for answer in ann.received(group)[-4:]]

    expected = ["1d20 + 7 = 10", "2d6 = 6", "1d4 = 3", "1d20 + 1d6 = 6"]
    assert await totals() == expected
    assert "1d20 + 7 + 2 = 12" in (await stage.say(ann, "/roll attack+2", reply_to=panel, chat=group))[0].text
    await stage.say(ann, "/panel Bow: d8", group, reply_to=panel)
    assert panel.labels[:5] == [*RELEASED_BUTTONS, "Bow"]
    assert await totals() == expected


async def test_a_press_repeats_neither_label_nor_notation_and_pings_nobody(table):
    panel = await table.ask('/panel d1 "luck"; 2d1')
    assert panel.labels == ["luck", "2d1"]
    assert await rolled(table, table.ann, "luck", panel) == "🎲 Ann\nluck\n1d1 = 1\n[1]"
    bare = await rolled(table, table.seat("<b>@bo_the_bard"), "2d1", panel)
    assert bare.replace("\u2060", "") == "🎲 <b>@bo_the_bard\n2d1 = 2\n[1, 1]"
    assert not table.ann.last(table.group).pinged


async def test_a_panel_has_up_to_thirty_buttons(table):
    rolls = "; ".join(f"Longish skill {number}: d20+{number} vs 15" for number in range(30))
    panel = await table.ask(f"/panel {rolls}")
    assert len(panel.buttons) == 32
    assert "1d20 + 29 vs 15" in await rolled(table, table.bo, "skill 29", panel)
    assert "Too many buttons" in (await table.ask("/panel Z: d6", reply_to=panel)).text
    for text, complaint in [("d6;" * 31, "Too many buttons"), ("", "a name and a roll"), ("A: 1d0", "side")]:
        answer = await table.ask(f"/panel {text}")
        assert complaint in answer.text
        assert not answer.buttons


async def test_a_panel_that_outgrows_its_message_is_refused_and_stays(table):
    label = "x" * 2500
    panel = await table.ask(f'/panel A: d6 "{label}"')
    assert "would not fit" in (await table.ask(f'/panel B: d6 "{label}"', reply_to=panel)).text
    assert len(panel.history) == 1


async def test_the_toggle_holds_until_it_is_switched_off_and_only_for_a_d20(table, monkeypatch):
    ann, panel = table.ann, await table.ask(SHEET)
    load_dice(monkeypatch, 4, 15)
    await table.stage.press(ann, "Advantage", panel)
    await table.stage.restart()
    assert panel.labels[-2:] == ["✅ Advantage", "▫️ Disadvantage"]
    assert (
        await rolled(table, ann, "Sword", panel)
        == "🎲 Ann · 🗡 Sword · Advantage\n2d20kh1 + 7 = 22\n[4, 15] + 7"
    )
    assert (await rolled(table, ann, "Damage", panel)).startswith("🎲 Ann · Damage\n2d6 + 4")
    await table.stage.press(ann, "Disadvantage", panel)
    assert "2d20kl1 + 7 + 1 = 12" in (await table.ask("/r sword+1", reply_to=panel)).text
    await table.stage.press(ann, "Disadvantage", panel)
    assert "\n1d20 + 7" in await rolled(table, ann, "Sword", panel)
    assert panel.history[0].content == panel.history[-1].content


async def test_a_reply_adds_replaces_and_removes_in_place(table, monkeypatch):
    bo, panel = table.bo, await table.ask(SHEET, table.bo)
    await table.stage.press(bo, "Advantage", panel)
    answer = await table.ask("/panel Bow: d20+5; sword: d20+8", bo, reply_to=panel)
    assert answer.text == "Saved to the panel: Bow, sword"
    assert (await table.ask("/panel remove dam", bo, reply_to=panel)).text == "Removed from the panel: Damage"
    assert panel.text == "📜 Thorin\n🎲 sword: d20+8\n🎲 Bow: d20+5"
    assert "2d20kh1 + 5" in await rolled(table, bo, "Bow", panel)
    assert "at least one" in (await table.ask("/panel remove Bow, sword", bo, reply_to=panel)).text
    assert "It has: sword, Bow" in (await table.ask("/panel remove Axe", bo, reply_to=panel)).text


async def test_an_admin_changes_anyones_panel_and_others_get_a_copy(table):
    panel = await table.ask(SHEET, table.bo)
    copy = await table.ask("/panel Bow: d8", table.seat("Cy"), reply_to=panel)
    assert (copy.labels[:3], len(panel.history)) == (["🗡 Sword", "Damage", "Bow"], 1)
    table.group.promote(table.ann)
    await table.ask("/panel Axe: d12", reply_to=panel)
    await table.ask("/panel Bow: d6", table.bo, reply_to=panel)
    assert panel.labels[:4] == ["🗡 Sword", "Damage", "Axe", "Bow"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("/roll Sword", "🎲 Ann · 🗡 Sword\n1d20 + 7 = 10\n[3] + 7"),
        ("/full sword+2", "🎲 Ann · 🗡 Sword\n1d20 + 7 + 2 = 12\n[3] + 7 + 2"),
        ("/r dam crit", "🎲 Ann · Damage\n4d6 + 4 = 16\n[3, 3, 3, 3] + 4"),
        ("/roll d8+1", "1d8 + 1 = 4"),
        ("/roll Axe+2", "This panel has no such button. It has: 🗡 Sword, Damage"),
    ],
)
async def test_a_roll_that_replies_to_a_panel(table, monkeypatch, command, expected):
    panel = await table.ask(SHEET)
    load_dice(monkeypatch, 3)
    assert (await table.ask(command, reply_to=panel)).text == expected


async def test_a_bad_addition_is_marked_and_nothing_is_rolled(table):
    panel = await table.ask(SHEET)
    assert "Sword+2+\n       ^" in (await table.ask("/roll Sword+2+", reply_to=panel)).text
    assert "=" not in (await table.ask("/roll Damage adv", reply_to=panel)).text


async def test_a_reply_to_any_other_message_is_an_ordinary_command(table):
    for other in (table.bo.say("🎲 Sword: d20", table.group), await table.ask("/secret d20")):
        assert "d20" not in (await table.ask("/roll Sword", reply_to=other)).text
        assert (await table.ask("/panel Bow: d8", reply_to=other)).labels == ["Bow"]


@pytest.mark.parametrize("direction", DIRECTIONS)
async def test_a_persian_panel_and_its_rolls_read_in_order_after_a_change(table, monkeypatch, direction):
    dara = table.seat("دارا", language="fa")
    panel = await table.ask("/panel شمشیر: ۲د۶+۳", dara)
    await table.ask("/panel تیر: d8-1", dara, reply_to=panel)
    assert on_screen(panel.html, direction) == [
        f"۲د۶+۳ :{backwards('شمشیر')} 🎲",
        f"d8-1 :{backwards('تیر')} 🎲",
    ]
    load_dice(monkeypatch, 3, 2)
    answer = await table.ask("/roll شمشير+۱", dara, reply_to=panel)
    assert on_screen(answer.html, direction)[1:] == ["2d6 + 3 + 1 = 9", "[3, 2] + 3 + 1"]


async def test_a_button_rolls_as_the_command_does_with_its_hint_and_its_push(table, monkeypatch):
    panel = await table.ask("/panel Table: d66; Force: 6yz")
    load_dice(monkeypatch, 3)
    assert "dd66" in await rolled(table, table.bo, "Table", panel)
    await table.stage.press(table.bo, "Force", panel)
    assert table.bo.last(table.group).find_button("Push")


async def test_a_saved_roll_that_fails_this_time_says_why(table, monkeypatch):
    load_dice(monkeypatch, 2, 1)
    answer = await rolled(table, table.bo, "Luck", await table.ask("/panel Luck: 1/(d2-1)"))
    assert answer.startswith("🎲 Bo\nThat would divide by zero.")


async def test_a_press_that_cannot_be_answered_in_the_group_is_explained_in_private(table):
    panel = await table.ask("/panel d6")
    table.group.mute_bot()
    await table.stage.press(table.bo, "d6", panel)
    assert "not allowed to post" in table.bo.last().text

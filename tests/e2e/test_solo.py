"""One person among expert computer players: Play solo, and statements by button and typed."""

import re

import pytest

from tests.support.players import Party, choice_buttons, fix_seeds, label, role_of, side_of


@pytest.fixture(autouse=True)
def _same_deals(monkeypatch):
    fix_seeds(monkeypatch, "solo")


def with_button(person, name, chat=None):
    return next(each for each in reversed(person.received(chat)) if name in each.labels)


def talk(person, chat=None):
    return [line for each in person.received(chat) for line in each.text.splitlines() if "💬" in line]


async def until_day(stage, person, chat=None):
    """Sleeps through the first night, and hears the talk that opens the day."""
    await stage.wait(4)
    for message in person.received():
        for button in choice_buttons(message, "sleep"):
            person.press_data(button.data, message)
    await stage.wait(30, step=3)
    assert with_button(person, label(person, "talk.button.ask"), chat)


async def solo(stage, arguments="town", language="en"):
    ann = stage.world.person("Ann", language=language)
    await stage.say(ann, f"/mafia solo {arguments}")
    await until_day(stage, ann)
    return ann


async def answers(stage, person, chat=None):
    """The lines of talk in the next seconds."""
    heard = len(talk(person, chat))
    await stage.wait(9, step=3)
    return "\n".join(talk(person, chat)[heard:])


@pytest.mark.parametrize(("button", "side"), [("🏘 Solo as town", "town"), ("🕴 Solo as mafia", "mafia")])
async def test_one_tap_deals_the_side_asked_for_and_one_more_a_rematch(stage, button, side):
    ann = stage.world.person("Ann")
    await stage.say(ann, "/mafia")
    await stage.press(ann, button)
    assert side_of(role_of(ann)) == side
    await until_day(stage, ann)
    assert "8 of 8" in with_button(ann, "❓ Ask").text
    pressed = set()
    while "Play again" not in ann.last().labels:
        for message in ann.received():
            choices = [each for each in message.buttons if ":do:" in (each.data or "")]
            if choices and message not in pressed:
                pressed.add(message)
                ann.press_data(choices[0].data, message)
        await stage.wait(8)
    told = "\n".join(each.text for each in ann.received())
    assert "dicedon verify" in told
    assert "seal" not in told
    cards = sum("Night 1" in each.text for each in ann.received())
    await stage.press(ann, "Play again")
    assert sum("Night 1" in each.text for each in ann.received()) > cards
    assert side_of(role_of(ann)) == side
    assert stage.world.errors == []


async def test_solo_asks_for_a_scenario_that_it_does_not_know_and_leaves_a_running_game_alone(stage):
    ann = stage.world.person("Ann")
    (question,) = await stage.say(ann, "/mafia solo mafia nonsense")
    await stage.press(ann, "Town", question)
    assert side_of(role_of(ann)) == "mafia"
    (refusal,) = await stage.say(ann, "/mafia solo")
    assert refusal.text == label(ann, "mafia.join.elsewhere")


async def test_the_talk_of_a_day_is_bundled_and_the_board_comes_back_below_it(stage):
    ann = await solo(stage)
    bundles = [each for each in ann.received() if "💬" in each.text]
    assert len(bundles) < len(talk(ann))
    assert "❓ Ask" in ann.last().labels


async def test_a_computer_player_answers_a_question_and_an_accusation(stage):
    ann = await solo(stage)
    await stage.press(ann, "❓ Ask")
    choices = ann.last()
    await stage.press(ann, "Cleo 🤖", choices)
    assert choices.deleted
    assert re.search(r"Ann: Cleo, wh", talk(ann)[-1])
    assert "Cleo 🤖:" in await answers(stage, ann)
    await stage.say(ann, "/accuse bruno")
    assert re.search("Bruno 🤖: ", await answers(stage, ann))
    (again,) = await stage.say(ann, "/accuse 3")
    assert again.text == "You have just said that. Repeating it adds nothing."


async def test_a_claim_shows_on_the_board_and_lets_its_maker_report_a_finding(stage):
    ann = await solo(stage)
    await stage.say(ann, "/claim det")
    assert re.search("Claims: .*Detective: [^·]*Ann", with_button(ann, "❓ Ask").text)
    (question,) = await stage.say(ann, "/accuse Dante")
    await stage.press(ann, "🔎 My check says so", question)
    assert re.search("Ann: .*check", talk(ann)[-1])
    assert re.search("Dante 🤖: .*(lie|made that check up|framing)", await answers(stage, ann))


async def test_bad_statements_are_answered_and_not_recorded(stage):
    ann = stage.world.person("Ann")
    await stage.say(ann, "/mafia solo town")
    (at_night,) = await stage.say(ann, "/claim doctor")
    assert at_night.text == label(ann, "mafia.refused.night_silence")
    await until_day(stage, ann)
    (unknown,) = await stage.say(ann, "/claim <b>wizard")
    assert ("“<b>wizard”" in unknown.text, "💉 Doctor" in unknown.labels) == (True, True)
    (oneself,) = await stage.say(ann, "/vouch Ann")
    assert oneself.text == label(ann, "mafia.refused.not_yourself")
    assert not any("Ann:" in line for line in talk(ann))


@pytest.mark.parametrize(
    ("language", "line", "offered"),
    [
        ("en", "I'm the doctor, and Cleo's lying", ["🗣 Claim: 💉 Doctor", "👉 Accuse: Cleo 🤖"]),
        ("ru", "не верю Борису, проверьте Веру", ["👉 Обвинить: Борис 🤖", "❓ Спросить: Вера 🤖"]),
        ("fa", "به نظرم بهار مشکوک است", ["👉 تارگت: بهار 🤖"]),
        ("en", "hello?", ["🗣 Claim", "❓ Ask"]),
    ],
)
async def test_a_typed_line_offers_the_buttons_that_match_it(stage, language, line, offered):
    ann = await solo(stage, language=language)
    (answer,) = await stage.say(ann, line)
    assert set(offered) <= set(answer.labels)


async def test_in_a_group_the_choices_are_the_pressers_alone_and_the_statement_everyones(stage):
    party = await Party.in_group(stage, 1, options=["FIRST-KILL 0"])
    ann, group = party.host, party.group
    await party.say(ann, "/mafia bots 7")
    await party.say(ann, "/start")
    await until_day(stage, ann, group)
    await stage.press(ann, "🤝 Vouch", group)
    choices = ann.last(group)
    assert choices.receiver is ann
    await stage.press(ann, "Ada 🤖", choices)
    assert talk(ann, group)[-1].endswith("Ann: I vouch for Ada.")
    assert await party.say(ann, "nice weather") == ""
    await party.say(ann, "it must be elsa")
    assert "👉 Accuse: Elsa 🤖" in ann.last(group).labels


async def test_long_statement_buttons_do_not_stand_three_abreast(stage):
    party = await Party.in_group(stage, 1, language="de", options=["SCENARIO nights"])
    for command in ("/mafia bots 6", "/start"):
        await party.say(party.host, command)
    await until_day(stage, party.host, party.group)
    accuse = label(party.host, "talk.button.accuse")
    board = with_button(party.host, accuse, party.group)
    assert [len(row) for row in board.keyboard if row[0].label == accuse] == [2]

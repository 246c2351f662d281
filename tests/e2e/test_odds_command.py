"""/odds, from the update to the picture, with real workers."""

import re

import pytest

from bot.i18n import translator


async def answer_to(stage, person, text, chat=None, **details):
    before = len(person.received(chat))
    person.say(text, chat, **details)
    await stage.until(lambda: len(person.received(chat)) > before)
    return person.last(chat)


async def test_a_chart_comes_with_a_caption_in_the_askers_language(stage, logs):
    expected = {
        "en": "Chance to succeed: 65%",
        "ru": "Шанс пройти проверку: 65%",
        "fa": "شانس موفق شدن: 65%",
    }
    for language, line in expected.items():
        person = stage.world.person("Ann", language=language)
        answer = await answer_to(stage, person, '/odds д۲۰+7 vs 15 "<b>marker</b>"')
        shown = re.sub("[\u200f\u2066-\u2069]", "", answer.text)
        assert shown.splitlines()[:3] == ["<b>marker</b>", "1d20 + 7 vs 15", line]
        assert (answer.photo.content_type, answer.photo.width) == ("image/png", 1080)
    assert [(each["command"], each["shape"]) for each in logs if each["event"] == "usage"] == [
        ("odds", "1d20")
    ] * 3
    assert "marker" not in repr(logs)


async def test_a_group_is_answered_while_odds_are_worked_out(stage):
    ann, bo = stage.world.person("Ann"), stage.world.person("Bo")
    group = stage.world.group("Table", [ann, bo], forum=True)
    topic = group.open_topic("Dice")
    addressed = f"@{stage.bot.services.username}"
    asked = ann.say(f"/odds{addressed} 100d20kh50", group, topic=topic)
    ann.say(f"/odds{addressed} 2d6", group, topic=topic)
    bo.say(f"/odds{addressed}", group, topic=topic)
    await stage.until(lambda: len(ann.received(group)) == 3)

    *quick, chart = ann.received(group)
    assert {each.reply_to.sender for each in quick} == {ann, bo}
    assert translator("en").plain("odds.refusal.already_asked") in [each.text for each in quick]
    assert (chart.reply_to, chart.topic) == (asked, topic)
    assert "An estimate from" in chart.text


@pytest.mark.parametrize(
    ("text", "key", "shown"),
    [
        ("2d6 +", "notation.error.unfinished", "<pre>2d6 +\n    ^</pre>"),
        ("1d6/0", "notation.error.division_by_zero", "<pre>1d6/0\n    ^</pre>"),
    ],
)
async def test_bad_notation_is_explained(stage, text, key, shown):
    answer = await answer_to(stage, stage.world.person("Ann", language="ru"), f"/odds {text}")
    assert answer.text.startswith(translator("ru").plain(key))
    assert shown in answer.html


async def test_the_bare_command_gives_examples(stage):
    [answer] = await stage.say(stage.world.person("Ann"), "/odds")
    assert "/odds 7d10>=6" in answer.text


async def test_a_suggestion_has_a_button_that_gives_its_odds(stage):
    ann = stage.world.person("Ann")
    mistake = await answer_to(stage, ann, "/odds сос 60")
    await stage.press(ann, "🎲 coc 60", mistake)
    await stage.until(lambda: ann.last().photo)
    assert "🟩 Hard success: 18%" in ann.last().text

    several = await answer_to(stage, ann, "/odds d20, d6")
    assert not several.buttons and "/odds" not in several.text

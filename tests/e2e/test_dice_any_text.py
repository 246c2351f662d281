"""Whatever is typed, the answer is one that Telegram takes whole. The stage fails a test on any refusal."""

import random

import pytest

from bot.i18n import LANGUAGES
from tests.support.dicing import table_fixture  # noqa: F401

COMMANDS = ["roll", "full", "random", "ask", "pick", "init", "panel", "secret"]
ROLLS = [
    "d20",
    "4d6kh3",
    "20x50d6>=4f1",
    "20xd20 vs 9",
    "d6+9**300",
    "{d8!, d6}kh1",
    "1/(d2-1)",
    "+3",
    "20",
    "",
]
WORDS = [
    "Ann",
    "@bo_the_bard",
    "/roll",
    "<b>",
    "&lt;",
    "سارا",
    "Оля",
    "🎲",
    "a\nب",
    "@aب",
    "\u200f",
    "\u202e",
    "\x01",
]
MARKS = [*" ,;|\n\"'«»#:(){}<&-\t", "\u2066", "\u200b", "\ufe0f", "\u0301"]
LARGEST = [
    ";".join([f'20xd6*9**300 "{"@aب" * 40}"'] * 10),
    ";".join([f'20xd6*10**15 "{"@aب" * 20}"'] * 10),
    "\n".join(["@aب" * 3 + ": d1+9**300"] * 40),
    "\n".join(["A: " + ";".join([f'20xd6*10**15 "{"@aب" * 6}"'] * 10)] * 2),
    ",".join(["@aب" * 650] * 2),
    "ب\n" * 2000,
    "<" * 4000,
    "\x01, \x02",
]


def any_text(chance):
    def piece(pool):
        return chance.choice(pool) * chance.choice([1, 1, 1, 1, 40])

    if chance.random() < 0.3:
        return "".join(piece(ROLLS + WORDS + MARKS) for _ in range(chance.randrange(9)))[:4000]
    form = chance.choice(["{roll}", '{roll} "{word}"', "{word}: {roll}", "{word}"])
    count = chance.choice([1, 1, 2, 3, 10])
    entries = (form.format(roll=chance.choice(ROLLS), word=piece(WORDS)) for _ in range(count))
    return chance.choice(";\n,").join(entries)[:4000]


def assert_whole_and_quiet(content):
    assert content.dropped_entities == 0
    assert [span for span in content.spans if span.type == "mention"] == []
    assert "\u202e" not in content.text


@pytest.fixture
async def typists(table):
    """People of every language, with the worst of names, and what each types."""
    # Long text is rolled in a thread, and only a webhook's open request makes the stage wait for that.
    await table.stage.restart(webhook=True)
    chance = random.Random(7)
    people = [table.seat("@aب" * 21, language=language) for language in LANGUAGES]
    return [(chance.choice(people), text) for text in [*LARGEST, *(any_text(chance) for _ in range(70))]]


@pytest.mark.parametrize("command", COMMANDS)
async def test_any_text_after_a_command_is_answered_and_so_are_its_buttons(table, typists, command):
    errors_of_restart = list(table.stage.world.errors)
    for person, text in typists:
        answer = await table.ask(f"/{command} {text}", person)
        for button in answer.buttons[:2]:
            assert (await table.forge(person, button.data, answer)).answered
    answers = table.ann.received(table.group)
    for answer in answers:
        for version in answer.history:
            assert_whole_and_quiet(version.content)
    assert sum("<b>" in answer.html for answer in answers) >= 3, "too few of the texts were valid"
    assert table.stage.world.errors == errors_of_restart


async def test_any_inline_query_has_results(table, typists):
    for person, text in typists:
        results = (await table.inline(text, person)).results
        assert results
        for result in results:
            assert_whole_and_quiet(result.content)

import pytest

from tests.support.dicing import load_dice, table_fixture  # noqa: F401

ROLL, FULL, RANDOM, ASK, PICK = "Roll", "Full roll", "Random number", "Yes or no", "Pick one"


@pytest.mark.parametrize(
    ("text", "titles", "offers_help"),
    [
        ("", [ROLL, FULL, RANDOM], False),
        ("2d6+3", [ROLL, FULL], False),
        ("{1d8!, 1d6!}kh1", [ROLL, FULL], False),
        ('d20 "hit, or miss"', [ROLL, FULL], False),
        ("6x4d6kh3", [ROLL, FULL], False),
        ("20", [ROLL, FULL, ASK], False),
        ("“Is it, though?”", [ASK, ROLL, FULL], False),
        ("will it rain", [ASK, ROLL, FULL, RANDOM], True),
        ("1d0", [ASK, ROLL, FULL, RANDOM], True),
        ("{1d8!, 1d", [ASK, ROLL, FULL, RANDOM], True),
        ("tea,", [ASK, ROLL, FULL, RANDOM], True),
        ("tea, coffee", [PICK, ROLL, FULL, RANDOM], True),
        ("چای، قهوه", [PICK, ROLL, FULL, RANDOM], True),
        ('"tea", "coffee"', [PICK, ROLL, FULL, RANDOM], True),
        ("«чай» | «кофе»", [PICK, ROLL, FULL, RANDOM], True),
        ("1, 2, 3", [PICK, ROLL, FULL, RANDOM], True),
        ("d20+5; 2d6", [ROLL, FULL, PICK], False),
        ("1; 2; 3", [PICK, ROLL, FULL], False),
    ],
)
async def test_each_kind_of_query_has_its_results(table, text, titles, offers_help):
    query = await table.inline(text)
    assert query.titles == titles
    assert (query.answer.button is not None) == offers_help


async def test_roll_and_full_show_the_same_dice(table):
    short, full = (await table.inline("3d1000000")).results
    assert full.content.text.startswith(short.content.text + "\n[")


async def test_only_the_message_tells_the_result(table, monkeypatch):
    load_dice(monkeypatch, 3, 77, 77, 77)
    query = await table.inline("(d4)d100")
    assert query.results[0].content.text == "3d100 = 231"
    assert [(result.id, result.description) for result in query.results] == [
        ("roll:", "(d4)d100"),
        ("full:", "(d4)d100"),
    ]


async def test_answers_are_personal_and_never_cached(table):
    first, second = [await table.inline("d1000000000000") for _ in range(2)]
    assert first.results[0].content != second.results[0].content
    assert first.answer.cached_until == table.stage.clock.now()
    assert list(table.stage.world.inline_cache) == [("d1000000000000", table.ann.id)]


async def test_quoted_text_is_the_question_or_the_label(table):
    query = await table.inline('"Sneak"')
    assert query.choose(ASK).text in ("Sneak\nYes ✅", "Sneak\nNo ❌")
    assert query.choose(ROLL).text.startswith("Sneak\n1d20 = ")


async def test_a_pick_shows_its_list(table):
    sent = (await table.inline("tea, <coffee>")).choose(PICK)
    assert sent.text in [f"tea | <coffee>\n→ {option}" for option in ("tea", "<coffee>")]


async def test_titles_are_translated_and_the_help_button_leads_to_help(table):
    olga = table.seat("Оля", language="ru")
    query = await table.inline("что это", olga)
    assert query.titles == ["Да или нет", "Бросок", "Подробный бросок", "Случайное число"]
    (guide,) = await table.stage.say(olga, f"/start {query.answer.start_parameter}")
    assert "/roll 2d6+3" in guide.text


async def test_usage_counts_chosen_results_and_not_keystrokes(table):
    for text in ("4", "4d", "4d6"):
        await table.inline(text)
    assert table.usage == []
    for text, title in [("4d6kh3+2", FULL), ("", RANDOM), ("1d0", ROLL), ("20", ASK), ("d4; d6", PICK)]:
        (await table.inline(text)).choose(title)
    await table.stage.settle()
    assert table.usage == [
        ("full", "inline", "4d6kh3"),
        ("random", "inline", "1d100"),
        ("roll", "inline", "1d20"),
        ("ask", "inline", None),
        ("pick", "inline", None),
    ]

import pytest

from bot.i18n import translator
from bot.telegram.dice.inline_menu import menu_for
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
        ("1d0", ["A die needs at least one side."], True),
        ("{1d8!, 1d", ["This bracket is never closed."], True),
        ("2d6+3 fire", [f'{ROLL}: 2d6+3 "fire"', f'{FULL}: 2d6+3 "fire"'], True),
        ("4d6d1", [f"{view}: {each}" for view in (ROLL, FULL) for each in ("4d6dl1", "(4d6)d1")], True),
        ("d20+5, d6", [f"{ROLL}: d20+5; d6", f"{FULL}: d20+5; d6", PICK], True),
        ("d20, d6", [PICK, f"{ROLL}: d20; d6", f"{FULL}: d20; d6"], True),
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


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2d6+",
            "2d",
            "d",
            "101d6",
            "d20 vs",
            "2d6+3?",
            "6 4d6 k3",
            "+d20",
            "+5",
            "2в6",
            "۴د۶د۱",
            "d20 level 3",
        ),
        *(
            "Attack: d20",
            "sneak attack 3d6",
            "adv d20",
            "wng 4d6",
            "vtm7h",
            "coc",
            "coc 60 hard",
            "(d6+",
            "d2O",
        ),
        *("к20 протв 15", "4d10 t8 c", 'd20 "a"; 2d6+ "b"', "d20+5, 2d6+", "2d6+str"),
    ],
)
def test_wrong_notation_gets_its_mistake_or_its_cure_and_no_other_answer(text):
    offers = menu_for(text, translator("en")).offers
    assert offers[0].kind == "help" or offers[0].title.startswith(f"{ROLL}: ")
    assert not {ASK, ROLL, RANDOM} & {offer.title for offer in offers}


@pytest.mark.parametrize(
    "text",
    [
        *(
            "should I roll a d20?",
            "should I roll 2d6",
            "is it d20",
            "d20 is fair?",
            "кинуть ли к20?",
            "is it 5?",
        ),
        *(
            "آیا d20 بریزم؟",
            "do I hit",
            "5?",
            "contra",
            "swim",
            "iron is good",
            "w2 form",
            "20 questions",
            "at 5 or not?",
        ),
    ],
)
def test_a_question_that_mentions_a_die_is_still_a_question(text):
    assert menu_for(text, translator("en")).offers[0].title in (ASK, PICK)


async def test_a_chosen_cure_posts_its_roll_and_a_chosen_mistake_its_explanation(table, monkeypatch):
    load_dice(monkeypatch, 2)
    assert (await table.inline("2d6+3 fire")).choose().text == "fire\n2d6 + 3 = 7"
    assert (await table.inline("2d6+")).choose().text.endswith("2d6+\n   ^")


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
    for text, title in [
        ("4d6kh3+2", FULL),
        ("", RANDOM),
        ("will it", ROLL),
        ("20", ASK),
        ("d4; d6", PICK),
        ("4d6d1", 0),
        ("1d0", 0),
    ]:
        (await table.inline(text)).choose(title)
    await table.stage.settle()
    assert table.usage == [
        ("full", "inline", "4d6kh3"),
        ("random", "inline", "1d100"),
        ("roll", "inline", "1d20"),
        ("ask", "inline", None),
        ("pick", "inline", None),
        ("roll", "inline", "4d6dl1"),
        ("help", "inline", None),
    ]

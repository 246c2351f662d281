import html
import re

import pytest

from bot.dice.systems.games import SYSTEMS
from bot.i18n import LANGUAGES, translator
from tests.support.bidi import on_screen
from tests.support.dicing import load_dice, table_fixture  # noqa: F401


@pytest.mark.parametrize(
    ("command", "faces", "html"),
    [
        ("/roll 2d6+3", [4, 6], "<code>2d6 + 3</code> = <b>13</b>"),
        ("/R@Dicedon_bot", [7], "<code>1d20</code> = <b>7</b>"),
        ("/r ۲к۶", [1, 2], "<code>2d6</code> = <b>3</b>"),
        ("/r 3d10>=6f1", [6, 9, 1], "<code>3d10&gt;=6f1</code> = <b>2 successes, 1 failure</b>\nNet 1"),
        (
            "/r d20+12 vs 20",
            [18],
            "<code>1d20 + 12 vs 20</code> = <b>Critical Success</b> (natural 18)\nTotal 30, margin +10",
        ),
        ("/f 4d6kh3+2", [6, 5, 3, 2], "<code>4d6kh3 + 2</code> = <b>16</b>\n[6↑, 5, 3, <s>2</s>] + 2"),
        ("/full d20 adv", [3, 9], "<code>2d20kh1</code> = <b>9</b>\n[<s>3</s>, 9]"),
        ("/r 2xd6", [1, 2], "<code>1d6</code> = <b>1</b>\n<code>1d6</code> = <b>2</b>"),
        ("/r d4; d8", [1, 2], "<code>1d4</code> = <b>1</b>\n<code>1d8</code> = <b>2</b>"),
        ("/r d4 # <i>", [1], "<blockquote>&lt;i&gt;</blockquote>\n<code>1d4</code> = <b>1</b>"),
        ("/random", [73], "<code>1d100</code> = <b>73</b>"),
        ("/random «loot»", [73], "<blockquote>loot</blockquote>\n<code>1d100</code> = <b>73</b>"),
    ],
)
async def test_a_roll_reads_the_same_in_every_chat_and_language(table, monkeypatch, command, faces, html):
    load_dice(monkeypatch, *faces)
    in_group = await table.ask(command)
    (in_private,) = await table.stage.say(table.seat("Sara", language="fa"), command)
    assert in_group.html == in_private.html == html
    assert (in_group.reply_to.text, in_private.reply_to) == (command, None)


async def test_a_long_roll_is_answered_before_the_short_one_behind_it(table):
    for text in ("d1" + "+1" * 490, "d1"):
        table.ann.say(f"/roll {text}", table.group)
    await table.stage.until(lambda: len(table.ann.received(table.group)) == 2)
    assert [answer.text.split()[-1] for answer in table.ann.received(table.group)] == ["491", "1"]


async def test_the_answer_stays_in_its_topic(table):
    topic = table.group.open_topic("Dungeon")
    assert (await table.ask("/roll", topic=topic)).topic == topic


async def test_a_chain_of_replies_is_no_topic(table):
    plain = table.stage.world.group("Plain", [table.ann])
    (answer,) = await table.stage.say(table.ann, "/roll d1", plain, reply_to=table.ann.say("hi", plain))
    assert answer.text == "1d1 = 1"


async def test_what_is_not_a_fresh_command_to_us_gets_nothing(table):
    ann, group, stage = table.ann, table.group, table.stage
    assert await stage.say(ann, "2d6", group) == []
    assert await stage.say(ann, "/roll@other_bot 2d6", group) == []
    assert await stage.say(ann, "/roll 2d6", group, forwarded_from=table.bo) == []
    answer = await table.ask("/roll d20")
    ann.edit(answer.reply_to, "/roll d20+1")
    await stage.settle()
    assert ann.received(group) == [answer]
    assert len(table.usage) == 1


async def test_with_no_right_to_post_the_sender_is_told_in_private(table):
    table.group.mute_bot()
    assert await table.stage.say(table.ann, "/roll@dicedon_bot", table.group) == []
    assert "not allowed to post" in table.ann.last().text


async def test_ask_quotes_the_question_and_gives_either_answer(table):
    assert {(await table.ask("/a")).text for _ in range(40)} == {"Yes ✅", "No ❌"}
    question, _ = (await table.ask("/ask " + "<" * 400)).html.split("\n")
    assert question == f"<blockquote>{'&lt;' * 299}…</blockquote>"


async def test_pick_gives_any_option_in_bold_under_its_label(table):
    answers = {(await table.ask('/p hot dog, <b> "lunch"')).html for _ in range(40)}
    assert answers == {f"<blockquote>lunch</blockquote>\n<b>{item}</b>" for item in ("hot dog", "&lt;b&gt;")}


async def test_pick_says_when_it_split_on_spaces_and_refuses_too_few_or_too_many(table):
    assert (await table.ask("/pick a a")).text.startswith("a\nSplit on spaces.")
    assert "at least two" in (await table.ask("/pick alone")).text
    assert "100 at most" in (await table.ask("/pick " + "a," * 101)).text


async def test_an_error_points_at_the_place_and_offers_a_command_that_works(table):
    answer = await table.ask("/f d1+5 stealth")
    assert "<pre>d1+5 stealth\n     ^^^^^^^</pre>" in answer.html
    assert (await table.ask(answer.text.splitlines()[-1])).text == "stealth\n1d1 + 5 = 6\n[1] + 5"


@pytest.mark.parametrize(("code", "language"), [("pt-br", "pt"), ("ru", "ru"), ("ja", "en"), (None, "en")])
async def test_errors_are_in_the_senders_language(table, code, language):
    answer = await table.ask("/roll 1d0", table.seat("Guest", language=code))
    assert answer.text.startswith(translator(language).plain("notation.error.no_sides"))


@pytest.mark.parametrize("command", ['/r "{}"', "/ask {}", "/pick {0}, {0}", "/init {} +1", "/panel {}: d6"])
async def test_users_text_pings_nobody_and_overrides_no_direction(table, command):
    answer = await table.ask(command.format("\u202e@bo_the_bard"))
    assert "bo_the_bard" in answer.text
    assert not answer.pinged
    assert "\u202e" not in answer.text


async def test_turn_order_is_highest_first_with_ties_rolled_off(table, monkeypatch):
    load_dice(monkeypatch, 5, 9, 6, 6)
    first, *tied = (await table.ask("/init Ann +3, Bo -1, Ogre 2d6")).text.splitlines()
    assert first == "1. Ogre: 2d6 = 12"
    found = [re.fullmatch(r"[23]\. (\w+): 1d20 . \d = 8 \(🎲 (.+)\)", line).groups() for line in tied]
    assert {name for name, _ in found} == {"Ann", "Bo"}
    winner, loser = ([int(face) for face in faces.split(", ")] for _, faces in found)
    assert winner > loser


async def test_a_turn_order_logs_its_dice_in_an_order_that_hides_the_result(table):
    await table.ask("/init Ogre 2d6+99, Ann +3")
    assert table.usage == [("init", "group", "1d20;2d6")]


async def test_usage_has_the_command_the_surface_the_shape_and_a_hash(table, logs):
    for command in ('/r 4d6kh3+17 "Grog"', "/f d5000", "/random", "/a Why?", "/p a, b", "/roll 1d0"):
        await table.ask(command)
    await table.stage.say(table.bo, "/roll 2x2d6")
    assert table.usage == [
        ("roll", "group", "4d6kh3"),
        ("full", "group", "1dN"),
        ("random", "group", "1d100"),
        ("ask", "group", None),
        ("pick", "group", None),
        ("roll", "group", None),
        ("roll", "private", "2x2d6"),
    ]
    *anns, bos = (event for event in logs if event["event"] == "usage")
    assert bos.keys() == {"event", "log_level", "command", "surface", "shape", "user"}
    assert re.fullmatch("[0-9a-f]{16}", bos["user"])
    (anns_hash,) = {event["user"] for event in anns}
    assert anns_hash != bos["user"]


async def test_dice_touch_no_database(table, monkeypatch):
    await table.ask("/roll")
    monkeypatch.setattr(table.stage.bot.runner.database, "transact", None)
    for command in ("/roll 2d6", "/ask", "/pick a, b", "/init Ann", "/panel d6", "/secret", "/help"):
        assert await table.ask(command)
    monkeypatch.undo()


@pytest.mark.parametrize("language", LANGUAGES)
async def test_help_fits_one_message_and_every_example_works(table, language):
    reader = table.seat("Reader", language=language)
    guide = await table.ask("/help", reader)
    assert guide.content.dropped_entities == 0
    assert "/mafia" in guide.text
    assert "href" not in guide.html
    assert (await table.stage.say(reader, "/start"))[0].html == guide.html

    examples = [guide.text[span.start : span.end] for span in guide.content.spans if span.type == "code"]
    assert examples[0] == "/roll 2d6+3"
    assert len(examples) == 18 + len(SYSTEMS)
    for example in examples:
        # Direction marks inside the span would be copied with it.
        assert not re.search("[\u200e\u200f\u2066-\u2069]", example)
        command, _, arguments = example.partition(" ")
        if command == "@dicedon_bot":
            assert (await table.inline(arguments, reader)).answer.button is None
        else:
            # The chart takes a worker process, and has tests of its own.
            answer = await table.ask(example.replace("/odds", "/roll"), reader)
            assert answer.buttons or ("<b>" in answer.html and "<pre>" not in answer.html), example


async def test_persian_help_fences_every_command_off_from_the_sentence_around_it(table):
    guide = await table.ask("/help", table.seat("سارا", language="fa"))
    assert not re.search("[/@A-Za-z]", re.sub("\u2066[^\u2069\n]*\u2069", "", guide.text))


async def test_persian_help_examples_read_from_the_slash_onwards(table):
    guide = await table.ask("/help", table.seat("سارا", language="fa"))
    for line in guide.html.split("\n"):
        for example in re.findall("<code>(.*?)</code>", line):
            latin = re.findall("[!-~]+(?: [!-~]+)*", html.unescape(example))
            assert re.search(".*".join(map(re.escape, latin)), on_screen(line)[0]), example


async def test_help_links_to_the_site_where_there_is_one(table):
    await table.stage.restart(webhook=True)
    guide = await table.ask("/help", table.seat("Rui", language="pt-br"))
    pages = [f"{table.stage.url}/{page}?lang=pt" for page in ("manual", "playground")]
    assert re.findall('href="(.*?)"', guide.html) == pages

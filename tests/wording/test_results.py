import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from bot.dice import NotationError
from bot.dice.chance import SeededDraw
from bot.dice.rolling import roll_message
from bot.i18n import translator, without_tags
from bot.wording.results import full_form, short_form
from tests.dice.samples import expressions, highest, loaded, seeded
from tests.support.bidi import DIRECTIONS, backwards, on_screen


@pytest.mark.parametrize(
    ("text", "faces", "line", "dice"),
    [
        ("4d6kh3+2", (6, 5, 3, 2), "<code>4d6kh3 + 2</code> = <b>16</b>", "[6↑, 5, 3, <s>2</s>] + 2"),
        (
            "3d10>=6f1",
            (6, 7, 1),
            "<code>3d10&gt;=6f1</code> = <b>2 successes, 1 failure</b>\nNet 1",
            "[<b>6</b>, <b>7</b>, <u>1↓</u>]",
        ),
        (
            "{2d10>=6}+2",
            (7, 2),
            "<code>{2d10&gt;=6} + 2</code> = <b>3</b> (1 success)",
            "{[<b>7</b>, 2]} + 2",
        ),
        (
            "d20+12 vs 20",
            (18,),
            "<code>1d20 + 12 vs 20</code> = <b>Critical Success</b> (natural 18)\nTotal 30, margin +10",
            "[18] + 12 vs 20",
        ),
        ("d4 vs d6", (4, 6), "<code>1d4 vs 1d6</code> = <b>Failure</b>\nTotal 4, margin -2", "[4] vs [6↑]"),
        ("d20+5", (20,), "<code>1d20 + 5</code> = <b>25</b> ↑ (natural 20)", "[20↑] + 5"),
        ("d20 dis", (1, 20), "<code>2d20kl1</code> = <b>1</b> ↓ (natural 1)", "[1↓, <s>20↑</s>]"),
        ("d20 adv", (1, 19), "<code>2d20kh1</code> = <b>19</b>", "[<s>1↓</s>, 19]"),
        ("2d20", (20, 1), "<code>2d20</code> = <b>21</b>", "[20↑, 1↓]"),
        (
            "d20+7 ac 15",
            (8,),
            "<code>1d20 + 7 ac 15</code> = <b>Hit</b> (natural 8)\nTotal 15, margin 0",
            "[8] + 7 ac 15",
        ),
        (
            "2d10>=7ds10",
            (7, 10),
            "<code>2d10&gt;=7ds10</code> = <b>3 successes</b>",
            "[<b>7</b>, <b>10↑×2</b>]",
        ),
        ("dd66", (6, 1), "<code>dd66</code> = <b>61</b>", "[6, 1]"),
        ("d6[<b>]+1", (2,), "<code>1d6[&lt;b&gt;] + 1</code> = <b>3</b>", "[2] + 1"),
        ("3d20cs>=19cf<3sd", (2, 19, 9), "<code>3d20cs&gt;=19cf&lt;3sd</code> = <b>30</b>", "[19↑, 9, 2↓]"),
        ("d6r1!!", (1, 6, 2), "<code>1d6r=1!!</code> = <b>8</b>", "[<s>1↓</s>, 8↑]"),
        ("{2d4k, d8}k", (2, 3, 8), "<code>{2d4kh1, 1d8}kh1</code> = <b>8</b>", "{<s>[2, 3]</s>, [8↑]}"),
        ("(d2)dF*0.1+0.2", (1, 3), "<code>1dF * 0.1 + 0.2</code> = <b>0.3</b>", "[1] * 0.1 + 0.2"),
    ],
)
def test_forms(text, faces, line, dice):
    rolls = roll_message(text, loaded(*faces))
    assert short_form(rolls) == line
    assert full_form(rolls) == f"{line}\n{dice}"


def test_a_roll_that_a_miss_called_off_is_not_shown():
    assert "damage" not in full_form(roll_message('d20 ac 15; d8 "damage"', loaded(3)))


@pytest.mark.parametrize(
    ("text", "faces", "lines"),
    [
        ("d20 ac 15", (3,), ["1d20 ac 15 = Промах (на кубике 3)", "Итого 3, разница -12"]),
        ("6d6>1f1", (1, 2, 2, 2, 2, 2), ["6d6>1f1 = 5 успехов, 1 провал", "Итого 4"]),
    ],
)
def test_result_words_can_be_another_languages(text, faces, lines):
    assert without_tags(short_form(roll_message(text, loaded(*faces)), translator("ru"))).split("\n") == lines


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize(("text", "name"), [('2d6+4 "حمله"', ""), ("2d6+4", "سارا")])
def test_dice_keep_their_order_under_persian(text, name, direction):
    message = full_form(roll_message(text, loaded(3, 2)), above=Markup(name))
    assert on_screen(message, direction)[1:] == ["2d6 + 4 = 9", "[3, 2] + 4"]


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_persian_result_words_leave_the_figures_in_order(direction):
    message = full_form(roll_message("d20-1 vs 5", loaded(3)), translator("fa"))
    result, total, dice = on_screen(message, direction)
    assert result.startswith("1d20 - 1 vs 5 = ") and result.endswith(backwards("شکست"))
    assert total == f"-3 {backwards('، اختلاف')}2 {backwards('جمع')}"
    assert dice == "[3] - 1 vs 5"


def test_labels_stand_above_their_rolls_cut_and_escaped():
    rolls = roll_message(f'2xd4 "<b>"; 1+1 # {"a" * 101}', loaded(1, 2))
    assert short_form(rolls).splitlines() == [
        "<blockquote>&lt;b&gt;</blockquote>",
        "<code>1d4</code> = <b>1</b>",
        "<code>1d4</code> = <b>2</b>",
        f"<blockquote>{'a' * 99}…</blockquote>",
        "<code>1 + 1</code> = <b>2</b>",
    ]


@pytest.mark.parametrize(
    ("fits", "overflows"), [("98d6>0", "99d6>0"), ("100d999999999999999", "2x100d999999999999999")]
)
def test_dice_that_do_not_fit_give_the_short_form(fits, overflows):
    assert "[" in full_form(roll_message(fits, highest))
    rolls = roll_message(overflows, highest)
    assert full_form(rolls) == short_form(rolls)


@pytest.mark.parametrize(
    ("notation", "total"),
    [
        ("d6", "6"),
        ("d1000000000000000", "1000000000000000"),
        ("d20 vs 1", "Critical Success"),
        ("-d7*9^299/13", "-1.12"),
    ],
)
def test_two_hundred_results_fit_with_every_total(notation, total):
    label = "س\n@a" * 50
    message = full_form(roll_message(";".join([f'20x{notation} "{label}"'] * 10), highest))
    assert len(without_tags(message)) <= 4096
    assert message.count("</") <= 100
    assert sum(line.partition("<b>")[2].count(total) for line in message.splitlines()) == 200


@seeded
@given(
    st.lists(st.tuples(st.sampled_from(["", "3x", "20x"]), expressions).map("".join), min_size=1, max_size=4)
)
def test_any_rolls_fit(rolls):
    try:
        message = full_form(roll_message(";".join(rolls), SeededDraw(b"seed")))
    except NotationError:
        return
    assert 0 < len(without_tags(message)) <= 4096
    assert message.count("<") == 2 * message.count("</") <= 200

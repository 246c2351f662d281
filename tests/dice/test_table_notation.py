"""Exploding once, double successes, unique faces, digits, critical hits and attacks."""

import pytest

from bot.dice import Code, NotationError, roll
from bot.dice.reading import parse
from bot.dice.rolling import roll_message
from bot.dice.shapes import shape
from tests.dice.samples import highest


def rolled_with(text, faces):
    """Each roll's results, from exactly these faces."""
    waiting = list(faces)
    rolls = roll_message(text, lambda _sides: waiting.pop(0))
    assert waiting == []
    return [rolled.results for rolled in rolls]


@pytest.mark.parametrize(
    ("text", "faces", "expression", "total"),
    [
        ("2d6!o", (6, 3, 6), "2d6!o", 15),
        ("2d6!o>=5", (5, 6, 6, 5), "2d6!o>=5", 22),
        ("d1!o", (1, 1), "1d1!o", 2),
        ("3d10>=7ds10", (10, 7, 6), "3d10>=7ds10", 3),
        ("3d10>=7ds9", (10, 9, 8), "3d10>=7ds9", 5),
        ("3d10>=7ds=9", (10, 9, 8), "3d10>=7ds=9", 4),
        ("3d10<=4ds2", (1, 2, 3), "3d10<=4ds2", 5),
        ("2d10>=7ds5", (5, 7), "2d10>=7ds5", 2),
        ("2d10>=7ds10f1", (10, 1), "2d10>=7ds10f1", 1),
        ("2d10>=7 f1 ds10", (10, 1), "2d10>=7f1ds10", 1),
        ("3d6u", (3, 3, 5, 5, 3, 2), "3d6u", 10),
        ("3d6u kh2", (1, 2, 3), "3d6u kh2", 5),
        ("3d6kh2u", (1, 4, 4, 1), "3d6kh2u", 5),
        ("3dFu", (1, 1, 2, 3), "3dFu", 0),
        ("dd66", (3, 5), "dd66", 35),
        ("DD468+1", (4, 1, 8), "dd468 + 1", 419),
        ("2d6+3 crit", (1, 2, 3, 4), "4d6 + 3", 13),
        ("d8+d4-1 crit", (1, 2, 3, 4), "2d8 + 2d4 - 1", 9),
        ("(d2)d6 crit", (1, 5, 6), "2d6", 11),
        ("2d6kh1 crit", (1, 2, 3, 4), "4d6kh2", 7),
        ("{d6, d8}kh1 crit", (1, 2, 3, 4), "{2d6, 2d8}kh1", 7),
        ("2d6+3[fire]", (1, 2), "2d6 + 3[fire]", 6),
        ("d8 [Bob's +1 Меч] + d4[\u202ecold] crit", (1, 2, 3, 4), "2d8[Bob's +1 Меч] + 2d4[cold]", 10),
        ("d20[hit]+1 adv", (3, 9), "2d20kh1[hit] + 1", 10),
    ],
)
def test_totals(text, faces, expression, total):
    [[result]] = rolled_with(text, faces)
    assert (result.expression, result.total, result.verdict) == (expression, total, None)


def test_a_double_is_two_successes():
    [[result]] = rolled_with("3d10>=7f1ds10", (10, 8, 1))
    assert (result.successes, result.failures) == (3, 1)


@pytest.mark.parametrize(
    ("text", "faces", "verdict"),
    [
        ("d20+7 ac 15", (8,), "hit"),
        ("d20+7 ac 15", (7,), "miss"),
        ("d20+7 AC15", (19,), "hit"),
        ("d20 ac 30", (20,), "critical_hit"),
        ("d20+20 ac 5", (1,), "miss"),
        ("d20 ac 15 dis", (20, 15), "hit"),
        ("d20+d4 adv ac 15", (1, 20, 1), "critical_hit"),
    ],
)
def test_attacks(text, faces, verdict):
    [[result]] = rolled_with(text, faces)
    assert (result.verdict, result.degree) == (verdict, None)


@pytest.mark.parametrize(
    ("text", "faces", "damage"),
    [
        ("d20 ac 15; d8+4; d6", (15, 1, 1), [["1d8 + 4"], ["1d6"]]),
        ("d20 ac 15; d8+4; d6", (14,), [[], []]),
        ("d20 ac 15; d8+4; d6", (20, 1, 1, 1, 1), [["2d8 + 4"], ["2d6"]]),
        ("d20 ac 15; d8 crit", (20, 1, 1), [["2d8"]]),
        ("d20 ac 15; d20 vs 12", (20, 1), [["1d20 vs 12"]]),
        ("d20 ac 15; d8; d20 ac 9; d6", (2, 9, 1), [[], ["1d20 ac 9"], ["1d6"]]),
        ("3x d20 ac 15; d8", (20, 2, 16, 1, 1, 1), [["2d8", "1d8"]]),
        ("d20 vs ac 15; d8", (2, 1), [["1d8"]]),
    ],
)
def test_rolls_after_an_attack_need_a_hit(text, faces, damage):
    assert [[result.expression for result in results] for results in rolled_with(text, faces)[1:]] == damage


@pytest.mark.parametrize("face", [1, 10, 20])
def test_the_logged_shape_does_not_tell_how_an_attack_went(face):
    rolls = roll_message("d20 ac 5; d20[secret]+dd66", lambda sides: min(face, sides))
    assert shape(rolled.roll for rolled in rolls) == shape(parse("d20; d20+dd66")) == "1d20;1d20+dd66"


@pytest.mark.parametrize(
    ("text", "code", "culprit"),
    [
        ("7d6u", Code.TOO_FEW_FACES, "u"),
        ("2d6u", Code.TOO_MANY_REROLLS, "u"),
        ("{d6, d8}u", Code.SUBTOTAL_REROLL, "u"),
        ("60d6!o", Code.TOO_MANY_DICE, "!o"),
        ("51d6 crit", Code.TOO_MANY_DICE, "51d6"),
        ("2+3 crit", Code.NOTHING_TO_DOUBLE, "crit"),
        ("dd66kh1", Code.NO_DICE, "kh1"),
        ("d20 ac 15 ac 9", Code.SECOND_VERSUS, "ac"),
        ("d6 ac 15; 1d0", Code.NO_SIDES, "1d0"),
        ("5xd20 ac 15; 5xd6", Code.REPEAT_RANGE, "5xd6"),
    ],
)
def test_refusals(text, code, culprit):
    with pytest.raises(NotationError) as refusal:
        roll_message(text, highest)
    assert (refusal.value.code, refusal.value.span.of(text)) == (code, culprit)


@pytest.mark.parametrize("text", ["d20[2d6]", "d20[+5]", "d20[]", "d20[fire 1d6]"])
def test_brackets_that_hold_notation_label_nothing(text):
    with pytest.raises(NotationError):
        roll(text)

import pickle

import pytest
from hypothesis import given

from bot.dice import Code, NotationError, roll
from bot.dice.chance import SeededDraw
from bot.dice.ranges import roll_random
from bot.dice.reading import looks_like_notation, parse
from bot.dice.rolling import roll_message
from bot.dice.shapes import shape
from tests.dice.samples import any_text, expressions, highest, loaded, seeded


def reading(text):
    return [
        (len(each.results), each.results[0].expression, each.label) for each in roll_message(text, highest)
    ]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2**3**2", (), 512),
        ("-2**2", (), -4),
        ("2^-1", (), 0.5),
        ("7/2", (), 3.5),
        ("-7%3", (), -1),
        ("round(-2.5)", (), -2),
        ("round(0.49999999999999994)", (), 0),
        ("10**300", (), 10**300),
        ("1**(10**300)", (), 1),
        ("0d6", (), 0),
        ("3d6kh2dl1", (3, 3, 4), 7),
        ("2d6kh1kl1", (3, 3), 0),
        ("2d4kh1!", (4, 1, 4, 2), 10),
        ("2d4!kh1", (4, 1, 4, 2), 4),
        ("d6!p", (6, 6, 1), 11),
        ("3dF>=1f-1", (3, 3, 1), 1),
        ("{d6+1, d6}min4", (1, 5), 9),
        ("(2d6)kh1", (2, 5), 5),
    ],
)
def test_totals(text, faces, total):
    assert roll(text, loaded(*faces)).total == total


@pytest.mark.parametrize(
    ("text", "faces", "degree", "natural"),
    [
        ("d20 vs 20", (10,), "critical_failure", 10),
        ("d20 vs 19", (10,), "failure", 10),
        ("d20 vs 5", (15,), "critical_success", 15),
        ("d20!! vs 30", (20, 3), "success", 20),
        ("d20! vs 30", (20, 3), "success", 20),
        ("{d20+1, d20}kh1 vs 5", (1, 7), "success", 7),
        ("d6 vs d20", (6, 1), "success", None),
    ],
)
def test_checks(text, faces, degree, natural):
    result = roll(text, loaded(*faces))
    assert (result.degree, result.natural) == (degree, natural)


def test_counts_add_up_and_leave_out_dropped_subtotals():
    result = roll("{2d6>=5f1} + {2d6>=5, 2d6>=5}kh1", loaded(5, 1, 6, 2, 6, 6))
    assert (result.total, result.successes, result.failures) == (2, 3, 1)


@pytest.mark.parametrize(
    ("typed", "expression"),
    [
        ("", "1d20"),
        ("20", "1d20"),
        ("4 6", "4d6"),
        ("1 20 -3", "1d20 - 3"),
        ("1 20 3", "1d20 + 3"),
        ("2×3d6", "2 * 3d6"),
        ("d20\n+5", "1d20 + 5"),
        ("٢д٪", "2d100"),
        ("4кФ", "4dF"),
        ("𝟐𝐝𝟔 – 1", "2d6 - 1"),
        ("२d६", "2d6"),
        ("2️⃣d6️⃣➕1", "2d6 + 1"),
        ("1\u200b0d\ufeff6", "10d6"),
        ("（２ｄ６）＊２", "(2d6) * 2"),
        ("5d10 =< 3", "5d10<=3"),
        ("4d6sdl1", "4d6s dl1"),
        ("d20 vs DC 15", "1d20 vs 15"),
        ("adv", "2d20kh1"),
        ("d4 + (d20 + d20) advantage", "1d4 + (2d20kh1 + 1d20)"),
        ("d20+5 dis vs 15", "2d20kl1 + 5 vs 15"),
        ("d20+5 vs d20 adv", "2d20kh1 + 5 vs 1d20"),
        ("2d6;", "2d6"),
        ("d6+2+3*4-5d4+ 6^2-1.5", "1d6 + 2 + 3 * 4 - 5d4 + 6 ** 2 - 1.5"),
        ("4dF>-1f-1", "4dF>-1f-1"),
        ("4 d 6 k h 3", "4d6kh3"),
        ("۴d۶ r o < 2 ! p m i n 2 s d", "4d6ro<2!pmin2sd"),
        ("f l o o r(d20 * * 2) v s 15", "floor(1d20 ** 2) vs 15"),
        ("5d10 = > 8", "5d10>=8"),
        ("4d6s dl1", "4d6s dl1"),
        ("d6s dc sqrt(4)", "1d6s vs sqrt(4)"),
    ],
)
def test_readings(typed, expression):
    assert roll(typed).expression == expression


@pytest.mark.parametrize("quotes", ['""', "''", "“”", "„“", "‚‘", "‘’", "””", "«»", "»«", "‹›", "›‹", "``"])
def test_labels_take_every_keyboards_quotes_and_are_not_folded(quotes):
    label = "Удар ×۲ К"
    assert (
        reading(f"d6 {quotes[0]}{label}{quotes[1]}")
        == reading(f"d6 {quotes[0]}{label}")
        == [(1, "1d6", label)]
    )


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("6x4d6kh3", [(6, "4d6kh3", None)]),
        ("6#4d6", [(6, "4d6", None)]),
        ("6х4к6", [(6, "4d6", None)]),
        ("6 # 4d6", [(1, "1d6", "4d6")]),
        ('"alone"', [(1, "1d20", "alone")]),
        ('d6 ""', [(1, "1d6", None)]),
        ('d20+5 "hit"; 2d6 "damage"', [(1, "1d20 + 5", "hit"), (1, "2d6", "damage")]),
        ('d20 "a"\r\n\r\n2xd6 # b\n', [(1, "1d20", "a"), (2, "1d6", "b")]),
        ("d20\nd6؛ d8", [(1, "1d20", None), (1, "1d6", None), (1, "1d8", None)]),
        ("d6" + "+1" * 490 + "\n2d8", [(1, "1d6" + " + 1" * 490, None), (1, "2d8", None)]),
        ('d6 "to  hit"\n4d6 d l 1 # a b', [(1, "1d6", "to  hit"), (1, "4d6dl1", "a b")]),
        ('d20\n"below"', [(1, "1d20", "below")]),
        ('d20 "a; d6"', [(1, "1d20", "a; d6")]),
        ('d20 "a; b', [(1, "1d20", "a; b")]),
        ('d20 "say "hi"; run"', [(1, "1d20", 'say "hi"; run')]),
        ("d20 'Bob's ❤️", [(1, "1d20", "Bob's ❤️")]),
        (f'd20 "{"a" * 4000}"', [(1, "1d20", "a" * 4000)]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_messages(text, rolls):
    assert reading(text) == rolls


@pytest.mark.parametrize(
    ("text", "code", "culprit"),
    [
        ("۲d۶\u200e\u200e ≥ ۳ $", Code.UNEXPECTED, "$"),
        ("d20+5 stealth", Code.UNQUOTED_LABEL, "stealth"),
        ('d20 "hit" + 5', Code.UNEXPECTED, '"'),
        ("d20\n2d6+", Code.UNFINISHED, "+"),
        ("4d6 k h 3 + 1 0", Code.UNEXPECTED, "h"),
        ("4d6 k h 3 / (1-1)", Code.DIVISION_BY_ZERO, "(1-1)"),
        ("(d6! adv", Code.UNEXPECTED, "adv"),
        ("1 2 3 4", Code.UNEXPECTED, "4"),
        ("max((1), 2", Code.UNCLOSED, "("),
        ("(d6+1)kh1", Code.NO_DICE, "kh1"),
        ("{d6-d4}kh1", Code.MIXED_GROUP, "{d6-d4}kh1"),
        ("{d6, d8}!", Code.SUBTOTAL_REROLL, "!"),
        ("d20+5≥15", Code.COUNT_WITHOUT_DICE, "≥15"),
        ("(3d6>4)+1", Code.COUNT_IN_ARITHMETIC, "3d6>4"),
        ("3d6>4kh1", Code.COUNT_IN_ARITHMETIC, "3d6>4"),
        ("d20 vs 1 vs 2", Code.SECOND_VERSUS, "vs"),
        ("d20 adv vs 1 dis", Code.UNEXPECTED, "dis"),
        ("pow(2)", Code.ARGUMENTS, "pow(2)"),
        ("2d20 adv", Code.NO_D20, "adv"),
        ("2x3", Code.REPEAT_WITHOUT_DICE, "2x3"),
        ("2d6.5", Code.NOT_WHOLE, "6.5"),
        ("4d6kh(0-1)", Code.NEGATIVE_COUNT, "(0-1)"),
        ("1+1d0", Code.NO_SIDES, "1d0"),
        ("d6/(1-1)", Code.DIVISION_BY_ZERO, "(1-1)"),
        ("0^-1", Code.DIVISION_BY_ZERO, "0^-1"),
        ("(-8)^0.5", Code.NOT_REAL, "(-8)^0.5"),
        ("d6r<7", Code.ENDLESS, "r<7"),
        ("d6!", Code.TOO_MANY_DICE, "!"),
        ("d6r>1", Code.TOO_MANY_REROLLS, "r>1"),
        ("21xd6", Code.REPEAT_RANGE, "21x"),
        ("0xd6", Code.REPEAT_RANGE, "0x"),
    ],
)
def test_refusals_point_at_what_was_typed(text, code, culprit):
    with pytest.raises(NotationError) as refusal:
        roll_message(text, highest)
    assert (refusal.value.code, refusal.value.span.of(text)) == (code, culprit)


@pytest.mark.parametrize(
    ("allowed", "refused", "code"),
    [
        ("50d6+50d6", "50d6+51d6", Code.TOO_MANY_DICE),
        ("100d6r1", "100d6!>1", Code.TOO_MANY_DICE),
        ("5x100d6ro>0", "6x100d6ro>0", Code.TOO_MANY_DICE_IN_ALL),
        ("10x100d6", "10x100d6; d6", Code.TOO_MANY_DICE_IN_ALL),
        ("d1000000000000000", "d1000000000000001", Code.TOO_MANY_SIDES),
        ("10^300", "10^300+1", Code.TOO_LARGE),
        ("0.1^-299", "0.1^-400", Code.TOO_LARGE),
        ("(" * 64 + "1" + ")" * 64, "(" * 65 + "1" + ")" * 65, Code.TOO_DEEP),
        ("-" * 64 + "1", "-" * 900 + "1", Code.TOO_DEEP),
        ("1^" * 64 + "1", "1^" * 490 + "1", Code.TOO_DEEP),
        ("1+" * 499 + "11", "1+" * 500 + "1", Code.TOO_LONG),
        (";".join(["d6"] * 10), ";".join(["d6"] * 11), Code.TOO_MANY_ROLLS),
        ("100d6" + "s" * 40, "100d6" + "s" * 60, Code.TOO_MUCH_WORK),
        ("20xd6" + "+1" * 497, "20xd6" + "+1" * 498, Code.TOO_LONG),
        ("d6>1", "d6" + ">1" * 490, Code.COUNT_IN_ARITHMETIC),
    ],
    ids=lambda value: str(value)[:20],
)
def test_limits(allowed, refused, code):
    assert roll_message(allowed)
    with pytest.raises(NotationError) as refusal:
        roll_message(refused)
    assert refusal.value.code is code


def test_a_die_may_be_rerolled_a_hundred_times_and_no_more():
    assert roll("d6r1", loaded(*[1] * 100, 4)).total == 4
    with pytest.raises(NotationError) as refusal:
        roll("d6r1", loaded(*[1] * 101))
    assert refusal.value.code is Code.TOO_MANY_REROLLS


def test_too_many_dice_are_refused_before_any_is_drawn():
    with pytest.raises(NotationError):
        roll("101d6", loaded())


@pytest.mark.parametrize(
    "level", ["1+1*d1kh({})", "1+1*{{{},1}}kh", "1*({})d1s", "1+1*max(0,{})", "{{d1>({})}}"]
)
def test_the_deepest_nesting_fits_the_stack(level):
    text = "1"
    for _ in range(64 // (1 + level.startswith("{"))):
        text = level.format(text)
    rolls = roll_message(f"{text}+d20 adv", highest)
    assert rolls[0].results[0].total >= 20
    assert shape(parse(text + "+d20"))


@pytest.mark.parametrize("text", ["2xd6", "d6; d8"])
def test_roll_takes_one_roll(text):
    with pytest.raises(NotationError) as refusal:
        roll(text)
    assert refusal.value.code is Code.ONE_ROLL_ONLY


def test_an_error_prints_nothing_typed_and_can_cross_processes():
    with pytest.raises(NotationError) as refusal:
        roll("d20 secret")
    assert "secret" not in f"{refusal.value} {refusal.value!r}"
    assert vars(pickle.loads(pickle.dumps(refusal.value))) == vars(refusal.value)


@pytest.mark.parametrize(
    ("text", "expression", "label"),
    [
        ("", "1d100", None),
        ("«luck»", "1d100", "luck"),
        ("# luck", "1d100", "luck"),
        ("10", "1d10", None),
        ("۱۰ # x", "1d10", "x"),
        ("1-100", "1d100", None),
        ('5 10 "loot"', "1d6 + 4", "loot"),
        ("от 0 до 9", "1d10 - 1", None),
        ("-3..3", "1d7 - 4", None),
        ("2d6", "2d6", None),
    ],
)
def test_random_is_a_d100_or_the_range_given(text, expression, label):
    [rolled] = roll_random(text)
    assert (rolled.results[0].expression, rolled.label) == (expression, label)


@pytest.mark.parametrize(
    ("text", "cures"), [("my luck", ('"my luck"',)), ("0", ()), ("2+2", ()), ("9" * 16, ())]
)
def test_random_refuses_anything_else(text, cures):
    with pytest.raises(NotationError) as refusal:
        roll_random(text)
    assert refusal.value.cures == cures


@pytest.mark.parametrize(
    ("text", "named"),
    [("d20", True), ("{2к6}", True), ("20", False), ("4 6", False), ("2+2", False), ("", False)],
)
def test_names_die(text, named):
    assert parse(text)[0].names_die is named


def test_half_typed_notation_is_told_from_a_list():
    assert all(
        map(looks_like_notation, ["{1d8!, 1d", "max(1,", "d20; d6", "{d6, flo", "{d0, 1}!", "d6; d20 v"])
    )
    assert not any(map(looks_like_notation, ["1, 2, 3", "tea; coffee", "d20, d6", "(a, b)", "a | b", "1; a"]))


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ('4d6k3+12345 "label"', "4d6kh3"),
        ("d20+5 adv vs 15", "2d20kh1"),
        ("d1001 - d1000", "1dN+1d1000"),
        ("(d4)d6r<123456789", "Nd6r<N"),
        ("6x{d8!, 3, dF}kh; 7d10>=6f1", "6x{1d8!,1dF}kh1;7d10>=6f1"),
        ("2+2", ""),
    ],
)
def test_shapes(text, logged):
    assert shape(parse(text)) == logged


@seeded
@given(any_text | expressions)
def test_any_text_gives_results_or_an_error_inside_it(text):
    try:
        assert roll_message(text, SeededDraw(b"seed"))
    except NotationError as error:
        assert 0 <= error.span.start <= error.span.end <= len(text)


@seeded
@given(expressions)
def test_an_echo_reads_as_itself(text):
    try:
        echo = roll(text, SeededDraw(b"seed")).expression
        again = roll(echo, SeededDraw(b"seed")).expression
    except NotationError as error:
        assert error.code not in (Code.UNEXPECTED, Code.UNQUOTED_LABEL, Code.UNFINISHED, Code.UNCLOSED)
    else:
        assert again == echo

"""Text that could pass for one roll, but was meant as another or as two."""

import pytest

from bot.dice import Code, NotationError, roll
from bot.dice.keywords import KEYWORDS
from bot.dice.rolling import roll_message, roll_saved
from tests.dice.samples import highest


def reading(rolls):
    return [" # ".join(filter(None, (rolled.results[0].expression, rolled.label))) for rolled in rolls]


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ('d20+5 "hit", 2d6+3 "damage"', ["1d20 + 5 # hit", "2d6 + 3 # damage"]),
        ("к20 «удар» , 2к6 «урон», к4", ["1d20 # удар", "2d6 # урон", "1d4"]),
        ("د۲۰ «حمله»، ۲د۶ «آسیب»", ["1d20 # حمله", "2d6 # آسیب"]),
        ("d20+5\nd8+3", ["1d20 + 5", "1d8 + 3"]),
        ("d20+5\r\n\r\nк8\n(d4)", ["1d20 + 5", "1d8", "(1d4)"]),
        ("d20\n+5\nd8 +\n3", ["1d20 + 5", "1d8 + 3"]),
        ("d20+5\nd8\nvs 4", ["1d20 + 5", "1d8 vs 4"]),
        ("d20\n-d4", ["1d20 - 1d4"]),
        ("4d6\nkh3", ["4d6kh3"]),
        ("{d6,\nd8}", ["{1d6, 1d8}"]),
        ("2w6+1W4; 1t6; d4", ["2d6 + 1d4", "1d6", "1d4"]),
        # Labels that only look as if they had swallowed something.
        ('d20 "hit, 2d6 on a miss"', ["1d20 # hit, 2d6 on a miss"]),
        ('d20 "roll "2d6" now"', ['1d20 # roll "2d6" now']),
        ('d20 "Fire" or "Ice"', ['1d20 # Fire" or "Ice']),
        ("d20 'Bob's 2nd try'", ["1d20 # Bob's 2nd try"]),
        ("d20 # fireball, 8d6 if it fails", ["1d20 # fireball, 8d6 if it fails"]),
        ("d20 # goblins 1, 2", ["1d20 # goblins 1, 2"]),
    ],
)
def test_readings(text, rolls):
    assert reading(roll_message(text, highest)) == rolls


@pytest.mark.parametrize(
    ("text", "code", "culprit"),
    [
        ('d20 "a"; 2d6+ "b"', Code.UNEXPECTED, '"'),
        ('d20 "a"; oops "b"', Code.UNEXPECTED, "oops"),
        ('d20 "hit" adv "flanking"', Code.ROLL_IN_LABEL, "adv"),
        ('d20 "hit" 2d6 "damage"', Code.ROLL_IN_LABEL, "2d6"),
        ('d20 "hit" and d6 "damage"', Code.ROLL_IN_LABEL, "and d6"),
        ('d20 "hit" +5 "bless"', Code.ROLL_IN_LABEL, "+5"),
        ('d20 "hit; 2d6+3 "damage"', Code.ROLL_IN_LABEL, "2d6+3"),
        ('d20 "hit 2d6+3 "damage"', Code.ROLL_IN_LABEL, "2d6+3"),
        ("d20 «hit\nd6", Code.ROLL_IN_LABEL, "d6"),
        ("d20 \"hit', d6 'damage'", Code.ROLL_IN_LABEL, "d6"),
        ("d20 # hit, 2d6+3 # damage", Code.ROLL_IN_LABEL, "2d6+3"),
        ("d20 # hit 2d6 # damage", Code.ROLL_IN_LABEL, "2d6"),
        ("1d20+5 t6", Code.MIXED_DIE_LETTERS, "t"),
        ("к20+5t6", Code.MIXED_DIE_LETTERS, "t"),
        ("d6; 2w6+1 t4", Code.MIXED_DIE_LETTERS, "t"),
        ("d20 vs 3 w6", Code.MIXED_DIE_LETTERS, "w"),
        ("2d6 с преимуществом", Code.NO_D20, "с преимуществом"),
    ],
)
def test_refusals(text, code, culprit):
    with pytest.raises(NotationError) as refusal:
        roll_message(text, highest)
    assert (refusal.value.code, refusal.value.span.of(text)) == (code, culprit)


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("к20+5 против 15", "1d20 + 5 vs 15"),
        ("к20+5 Против СЛ 15 с помехой", "2d20kl1 + 5 vs 15"),
        ("к20+5 кд15", "1d20 + 5 ac 15"),
        ("к20 з перевагою", "2d20kh1"),
        ("к20 супраць 9", "1d20 vs 9"),
        ("د۲۰+۵ با ضعف", "2d20kl1 + 5"),
        ("د۲۰ با برتري در برابر ۱۵", "2d20kh1 vs 15"),
        ("W20+5 mit Vorteil gegen RK 15", "2d20kh1 + 5 ac 15"),
        ("d20 con desventaja contra 12", "2d20kl1 vs 12"),
        ("d20 com vantagem CD 12", "2d20kh1 vs 12"),
        ("2d6+3 crítico", "4d6 + 3"),
        ("d20 with advantage", "2d20kh1"),
    ],
)
def test_keywords_in_eight_languages(text, expression):
    assert roll(text).expression == expression


def test_every_keyword_reads_as_its_english_word_but_not_in_a_label():
    rolls = {
        "vs": "d20 {} 15",
        "ac": "d20 {} 15",
        "bonus": "coc 60 {}",
        "penalty": "coc 60 {}",
        "hunger": "vtm7 {} 2",
    }
    for keyword, word in KEYWORDS.items():
        typed, english = (
            rolls.get(word, "d20 {}").format(each) + f' "a {keyword}"' for each in (keyword, word)
        )
        assert reading(roll_message(typed, highest)) == reading(roll_message(english, highest))


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("d20+1w6", ["1d20 + 1d6"]),
        ("d20+5\nd8+3", ["1d20 + 5d8 + 3"]),
        ('d20 "a", d6 "b"', ['1d20 # a", d6 "b']),
        ('d20 "a; d6', ["1d20 # a; d6"]),
    ],
)
def test_the_lenient_reading_is_the_first_releases(text, rolls):
    assert reading(roll_message(text, highest, lenient=True)) == rolls


def test_a_saved_roll_outlives_a_stricter_reading():
    assert reading(roll_saved("d4+1w6")) == ["1d4 + 1d6"]

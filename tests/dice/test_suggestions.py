import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import NotationError
from bot.dice.chance import SeededDraw
from bot.dice.notes import notes_on
from bot.dice.reading import parse
from bot.dice.rolling import roll_message
from tests.dice.samples import any_text, seeded


def suggestions(text):
    with pytest.raises(NotationError) as refusal:
        roll_message(text)
    return refusal.value.cures


@pytest.mark.parametrize(
    ("typed", "suggestion"),
    [
        # Other alphabets, and the wrong keyboard layout.
        ("4к6кh3", "4d6kh3"),
        ("4в6лр3", "4d6kh3"),
        ("۲ی۶+۱", "2d6+1"),
        ("d20 сs>18", "d20cs>18"),
        ("3k20+1", "3d20+1"),
        ("к20 к6", "к20; к6"),
        ("к20 и к6", "к20; к6"),
        ("к00", "d%"),
        ("2W20 adv", "d20 adv"),
        ("в20+5 фвм", "d20+5 adv"),
        ("۴د۶د۱", "4d6dl1"),
        ("d20+1w6", "d20+1d6"),
        ("d۱٬۰۰۰", "d1000"),
        # Other rollers.
        ("4d6 d1", "4d6dl1"),
        ("4dF-L", "4dfdl1"),
        ("4d6-L-H", "4d6dl1dh1"),
        ("2d20 H", "2d20kh1"),
        ("4d6!H3", "4d6!kh3"),
        ("10d10!t8", "(10d10!)>=8"),
        ("10d10r1t8", "10d10ro1>=8"),
        ("3d+2", "3d6+2"),
        ("d20+5 DC:15", "d20+5 vs 15"),
        ("4d6-H+2", "4d6dh1+2"),
        ("2d20L", "2d20kl1"),
        ("5d10b3", "5d10kh3"),
        ("4d6pl1", "4d6dl1"),
        ("3d6e", "3d6!o"),
        ("3d6x", "3d6!"),
        ("2d6ma5", "2d6max5"),
        ("8d10 t7 f1", "8d10>=7f1"),
        ("2d00", "2d%"),
        ("[[2d6]]", "2d6"),
        ("/r 2d6", "2d6"),
        ("adv+5", "d20+5 adv"),
        # Dice Maiden.
        ("6 4d6 k3", "6x4d6k3"),
        ("4d10 t8 ie10", "(4d10!)>=8"),
        ("8d10 e8", "8d10!o>=8"),
        ("4d6 k3 e6", "4d6!o k3"),
        ("4d6 r2 d1", "4d6ro<=2dl1"),
        ("4d6 ir2 rg6", "4d6r<=2ro>=6"),
        ("6d10 f2 t7 ds10", "6d10>=7f<=2ds10"),
        ("5d10 tl4", "5d10<=4"),
        ("4d10 t8 + 2", "{4d10>=8} + 2"),
        ("3d6+2 e6", "3d6!o+2"),
        ("5d6 km3", "5d6dh1dl1"),
        ("1d20+5 t6", "1d20+5 vs 6"),
        ("+d20+5", "2d20kh1+5"),
        ("+d%", "(2d10kl1-1)*10+d10"),
        ("ul 4d6", "4d6"),
        ("3 sw8", "3xsw8"),
        ("dndstats", "6x4d6kh3"),
        ("attack +5", "d20+5"),
        ("3wh4+", "3d6>=4"),
        ("sp4", "(4d10!)>=8"),
        ("2d6 ! fire", '2d6 "fire"'),
        ("-d20 ! Stealth", '2d20kl1 "Stealth"'),
        ("(Fireball) 8d6", '8d6 "Fireball"'),
        ("4d6 d1; 3d6 ie", "4d6dl1; 3d6!"),
        # Foundry and Avrae.
        ("4d10x>=9cs>=8", "(4d10!>=9)>=8"),
        ("4d10x10cs>=8", "(4d10!)>=8"),
        ("6d10cs>=6df1", "6d10>=6f1"),
        ("4d6r1xokh3", "4d6ro1!o kh3"),
        ("4d6mi2e6", "4d6min2!"),
        ("(d4+1, 3, 2d6)kh1", "{d4+1, 3, 2d6}kh1"),
        ("1d20//2", "floor(1d20/2)"),
        ("!rr 3 1d20+5", "3x1d20+5"),
        # Keywords.
        ("d20 advntage", "d20 adv"),
        ("d20 dsi", "d20 dis"),
        ("2d6 crti", "2d6 crit"),
        ("к20 приемущество", "d20 adv"),
        ("к20+5 протв 15", "d20+5 vs 15"),
        ("d20 adv +5", "d20+5 adv"),
        ("d20+5 (adv)", "d20+5 adv"),
        ("4d6 drop lowest", "4d6dl1"),
        ("d6 dis", "2d6kl1"),
        # Two rolls, or one on two lines.
        ("d20\n+5 fire", 'd20\n+5 "fire"'),
        ("d20+5 hit, 2d6+3 damage", 'd20+5 "hit"; 2d6+3 "damage"'),
        ('d20 "hit" and 2d6 "damage"', 'd20 "hit"; 2d6 "damage"'),
        ('d20 "hit; 2d6 "damage"', 'd20 "hit"; 2d6 "damage"'),
        ("d20 «hit\nd6", "d20 «hit»; d6"),
        ("d20 # hit, 2d6 # damage", "d20 # hit; 2d6 # damage"),
        ('d20+5 "hit" d6', 'd20+5 "hit"; d6'),
        # Slips.
        ("d2O+5", "d20+5"),
        ("ld1OO", "1d100"),
        ("dd20", "d20"),
        ("d20 v 15", "d20 vs 15"),
        ("2d6+3<=8", "8 vs 2d6+3"),
        ("2d6+3 Fire + d4 cold", "2d6+3[Fire] + d4[cold]"),
        ("d20 زهر", 'd20 "زهر"'),
        ("5+d20>=15", "5+d20 vs 15"),
        ("7d10>=6 vs 3", "{7d10>=6} vs 3"),
        ("5d6>4+3d6>4", "{5d6>4}+{3d6>4}"),
        ("10d10>=8!", "(10d10!)>=8"),
        ("10d10>=8r1", "10d10r1>=8"),
        ("(2d6+1d8)kh2", "{2d6+1d8}kh2"),
        ("+2d6", "2d6"),
        ("d20-+5", "d20-5"),
        ("-1 adv", "d20-1 adv"),
        ("4 6 kh3", "4d6kh3"),
        ("d20+5>15", "d20+5 vs 16"),
        ("d20+d4>=15", "d20+d4 vs 15"),
        ("2d6+1d8>=5", "{2d6+1d8}>=5"),
        ("2+7d10>=6", "2+{7d10>=6}"),
        ("4d6+2kh3", "4d6kh3+2"),
        ("2d6*1,5", "2d6*1.5"),
        ("d20 d6", "d20; d6"),
        ("max(d4, d6), d8", "max(d4, d6); d8"),
        ("2(d6)", "2*(d6)"),
        ("(1d6", "(1d6)"),
        ("(7/2)d6", "(floor(7/2))d6"),
        ("2x6", "2xd6"),
        ("d20+5# stealth", 'd20+5 "stealth"'),
        # Labels keep their own characters.
        ("1d20+5 longsword", '1d20+5 "longsword"'),
        ("d20+6 dex save", 'd20+6 "dex save"'),
        ("d20+3 con save", 'd20+3 "con save"'),
        ("d6 short sword", 'd6 "short sword"'),
        ("2к6 холод", '2к6 "холод"'),
        ("d20+5 Stealth adv", 'd20+5 adv "Stealth"'),
        ("coc 60 Spot Hidden", 'coc 60 "Spot Hidden"'),
        ("4d6 d1[Fire]+2", "4d6dl1[Fire]+2"),
        ("d20 Bob's Attack", 'd20 "Bob\'s Attack"'),
        ("d20 - Stealth; d6", 'd20 "Stealth"; d6'),
        ("Attack: d20+5", 'd20+5 "Attack"'),
        ("атака к20+5", 'к20+5 "атака"'),
        ("«Удар»: к20", "к20 «Удар»"),
        ('d20 "Hit" +5', 'd20 +5 "Hit"'),
        ("8d6 fireball (half)", '8d6 "fireball (half)"'),
        ("d20 adventure", 'd20 "adventure"'),
        ("d20 в", 'd20 "в"'),
        ("4d6d1 Strength", '4d6dl1 "Strength"'),
        ("d20 «Удар»; 2В6 # Урон", "d20 «Удар»; 2d6 # Урон"),
    ],
)
def test_the_likeliest_suggestion_is_offered_and_rolls(typed, suggestion):
    assert suggestions(typed)[0] == suggestion
    assert roll_message(suggestion)


@pytest.mark.parametrize(
    ("typed", "both"),
    [
        ("2d6+d4>=7", ("{2d6+d4}>=7", "2d6+d4 vs 7")),
        ("4d6d1", ("4d6dl1", "(4d6)d1")),
        ("3d6e6", ("3d6!o", "3d6!")),
        ("8d6 d4", ("8d6dl4", "8d6; d4")),
        ("7k3", ("7d3", "7d10!!kh3")),
        ("d20 5", ("d20+5", "d20 vs 5")),
        ("2d6 adv", ("{2d6, 2d6}kh1", "3d6kh2")),
    ],
)
def test_what_is_ambiguous_gets_both_readings(typed, both):
    assert suggestions(typed) == both


@pytest.mark.parametrize(
    "typed",
    [
        *("2d6+str", "2d6+", "1d0", "1e5", "1.5d6", "d6½", "5d10≠1", 'd20 "a"; oops', 'd20 "hit" +5 "bless"'),
        # Other rollers' spellings that have no equivalent.
        *(
            "6d10 t7 b1",
            "4d10 t8 c",
            "2d10 + 3d10 t7",
            "2d6+3 t8",
            "p 4d6",
            "wng 4d6",
            "dh 4d10",
            "gb",
            "2hsn",
        ),
        *("ed15", "4d10x5=10", "4d6even", "3d6ms>10", "2d6ra6", "4d6p1", "d100 b1", "d100 60", "4d6 km3"),
        *("6d10t7b1", "d20+5 ! crit", "d20 + +d6", "d20, +5", 'd20+5 "hit" d6e'),
        # Words that are no label.
        *(
            "d20 level 3",
            "d20 no adv",
            "к20 без преимущества",
            "d20 max hp",
            "8d6 half",
            "two d6",
            "2d6 pbta",
        ),
        *("3 goblins", "d20 or d6", "d20 bless d4", "d20 vs 15 crit", "coc 60 hard", "6yz push", "sr6 adv"),
        # They would only be refused again.
        *("101d6 fire", "1d0 fire", "200d6 d1", "7d6 u fire"),
        # With a possessive group, Python 3.11.2 raises SystemError here.
        "d6d6 ;+",
    ],
)
def test_no_suggestion_is_made_up(typed):
    assert suggestions(typed) == ()


MODIFIERS = "e ie6 e5 t7 f1 d1 k3 r2 x xo cs>=4 df1 mi2 -L +2 >=5 ! u"
_foreign = st.builds(
    lambda before, dice, modifiers, gap, after: before + gap.join([dice, *modifiers]) + after,
    st.sampled_from(["", "", "6 ", "+", "s ", "(Hit) ", "d20; ", 'd4 "a", ', "hit: "]),
    st.sampled_from(["d20", "4d6", "8d10", "۴د۶", "2к6", "2w6", "3k6", "d2O", "4dF", "sw8", "d%"]),
    st.lists(st.sampled_from(MODIFIERS.split()), max_size=3),
    st.sampled_from(["", " "]),
    st.sampled_from(["", "", " fire", " ! cold", " advntage", " crit", ' "x"', ", d6", " d8", " против 9"]),
)


@settings(seeded, max_examples=600)
@given(_foreign | any_text, st.binary(max_size=2))
def test_every_suggestion_rolls(text, seed):
    try:
        roll_message(text, SeededDraw(seed))
    except NotationError as error:
        for suggestion in error.cures:
            assert roll_message(suggestion, SeededDraw(seed))


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("d66", "dd66"),
        ('2xd66 "table"', "2xdd66"),
        ("-d20+5", "2d20kl1+5"),
        ("7d10cs>=6", "7d10>=6"),
        ("10d10!>=8", "(10d10!)>=8"),
        ("5к10 сложность 6", "5d10>=6"),
        ("4d10x10", "4d10!"),
        ("d100 vs 60", "d100<=60"),
        ("d20+4 d6", "d20+4; d6"),
        ("4d6+2 d1", "4d6dl1+2"),
        ("{2d6+d6}>=10", "2d6+d6 vs 10"),
        ("2d6>6", "2d6 vs 7"),
        ("3d6<=10", "10 vs 3d6"),
        ("4d6 r2", "4d6ro<=2"),
        ("4d6 k3 r1", "4d6ro1k3"),
        ("2d6r2", "2d6ro<=2"),
        ("2d6 ! crit", '2d6 "crit"'),
        ("2d6ro<2", "2d6ro<=2"),
        ("d20+7 vs ac 15", "d20+7 ac 15"),
        ("4d6kh3 x6", "6x4d6kh3"),
        ("5-10", "d6+4"),
    ],
)
def test_what_means_something_else_elsewhere_rolls_with_a_note(typed, spelling):
    assert [note.spelling for note in notes_on(typed, parse(typed))] == [spelling]
    assert not notes_on(spelling, parse(spelling))


@pytest.mark.parametrize(
    "typed",
    [
        *("", "4 6", "2d6+3", "d20-d4", "d20cs>=19", "2d20kh1cs>=19", "3d6x5", "2d6>=6", "d20>=25", "3d6r1"),
        *("d20+7 vs 15", "2 d6 + 1 d4", "{2d6, 2d6}>=10", "d100+20 vs 60", "5-2", 'd6 "d66"', "coc 60"),
    ],
)
def test_everyday_notation_gets_no_note(typed):
    assert notes_on(typed, parse(typed)) == []

import pytest

from bot.dice import NotationError
from bot.dice.rolling import roll_message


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
        ("d20 сs>18", "d20 cs>18"),
        ("3k20+1", "3d20+1"),
        ("к20 к6", "d20; d6"),
        ("к20 и к6", "d20; d6"),
        ("к00", "d%"),
        ("2W6 adv", "d20 adv"),
        ("d۱٬۰۰۰", "d1000"),
        # Other rollers.
        ("4d6 d1", "4d6dl1"),
        ("4dF-L", "4dfdl1"),
        ("4d6-L-H", "4d6dl1dh1"),
        ("2d20 H", "2d20kh1"),
        ("4d6!H3", "4d6!kh3"),
        ("10d10!t8", "(10d10!)>=8"),
        ("10d10r1t8", "10d10r1>=8"),
        ("3d+2", "3d6+2"),
        ("d20+5 DC:15", "d20+5 vs 15"),
        ("4d6-H+2", "4d6dh1+2"),
        ("2d20L", "2d20kl1"),
        ("5d10b3", "5d10kh3"),
        ("4d6pl1", "4d6dl1"),
        ("3d6e", "3d6!"),
        ("3d6x", "3d6!"),
        ("2d6ma5", "2d6max5"),
        ("8d10 t7 f1", "8d10>=7 f1"),
        ("2d00", "2d%"),
        ("[[2d6]]", "2d6"),
        ("/r 2d6", "2d6"),
        ("adv+5", "d20+5 adv"),
        # Slips.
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
        ("1.5d6", "(floor(1.5))d6"),
        ("2x6", "2xd6"),
        ("d20+5# stealth", "d20+5 # stealth"),
        # Labels keep their own characters.
        ("d20 Bob's Attack", 'd20 "Bob\'s Attack"'),
        ("d20 - Stealth; d6", 'd20 "Stealth"; d6'),
        ("Attack: d20+5", 'd20+5 "Attack"'),
        ("атака к20+5", 'к20+5 "атака"'),
        ("«Удар»: к20", "к20 «Удар»"),
        ('d20 "Hit" +5', 'd20 +5 "Hit"'),
        ("8d6 fireball (half)", '8d6 "fireball (half)"'),
        ("d20 max hp", 'd20 "max hp"'),
        ("d20 adventure", 'd20 "adventure"'),
        ("d20 в", 'd20 "в"'),
        ("4d6d1 Strength", '4d6dl1 "Strength"'),
        ("d20 «Удар»; 2В6 # Урон", "d20 «Удар»; 2d6 # Урон"),
    ],
)
def test_the_likeliest_suggestion_is_offered_and_rolls(typed, suggestion):
    assert suggestions(typed)[0] == suggestion
    assert roll_message(suggestion)


def test_what_is_ambiguous_gets_both_readings():
    assert suggestions("2d6+d4>=7") == ("{2d6+d4}>=7", "2d6+d4 vs 7")
    assert suggestions("4d6d1") == ("4d6dl1", "(4d6)d1")


@pytest.mark.parametrize("typed", ["2d6+str", "1d0", "1e5", "d6½", "5d10≠1", 'd20 "a"; oops'])
def test_no_suggestion_is_made_up(typed):
    assert suggestions(typed) == ()

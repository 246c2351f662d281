import pytest

from bot.dice import NotationError
from bot.dice.rolling import roll_message


def cures(text):
    with pytest.raises(NotationError) as refusal:
        roll_message(text)
    return refusal.value.cures


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        # Other alphabets, and the wrong keyboard layout.
        ("4к6кh3", "4d6kh3"),
        ("4в6лр3", "4d6kh3"),
        ("۲ی۶+۱", "2d6+1"),
        ("d20 сs>18", "d20 cs>18"),
        ("3k20+1", "3d20+1"),
        ("d20 сл 15", "d20 vs 15"),
        # Other rollers.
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
        # Labels keep their own characters.
        ("d20 Bob's Attack", 'd20 "Bob\'s Attack"'),
        ("d20 - Stealth; d6", 'd20 "Stealth"; d6'),
        ("2d6[Fire]", '2d6 "Fire"'),
        ("Attack: d20+5", 'd20+5 "Attack"'),
        ("d20 в", 'd20 "в"'),
        ("4d6d1 Strength", '4d6dl1 "Strength"'),
        ("d20 «Удар»; 2В6 # Урон", "d20 «Удар»; 2d6 # Урон"),
    ],
)
def test_the_likeliest_cure_is_offered_and_rolls(typed, cure):
    assert cures(typed)[0] == cure
    assert roll_message(cure)


def test_an_ambiguous_drop_gets_both_readings():
    assert cures("4d6d1") == ("4d6dl1", "(4d6)d1")


@pytest.mark.parametrize("typed", ["2d6+str", "1d0", "1e5", 'd20 "a"; oops'])
def test_no_cure_is_made_up(typed):
    assert cures(typed) == ()

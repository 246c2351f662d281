import pytest

from bot.dice import Code, NotationError
from bot.dice.initiative import roll_initiative
from tests.dice.samples import highest, loaded


def read(text, **details):
    """Each combatant's name and roll, in the order of their names."""
    order = roll_initiative(text, highest, **details)
    return sorted(f"{each.name}: {each.result.expression if each.result else each.total}" for each in order)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Ann +3", "Ann: 1d20 + 3"),
        ("Ann+3", "Ann: 1d20 + 3"),
        ("Ann: −۱", "Ann: 1d20 - 1"),
        ("Ann (+2)", "Ann: 1d20 + 2"),
        ("Ann +1 adv", "Ann: 2d20kh1 + 1"),
        ("Ann adv +1", "Ann: 2d20kh1 + 1"),
        ("Ann +1 (dis)", "Ann: 2d20kl1 + 1"),
        ("Аня с помехой", "Аня: 2d20kl1"),
        ("Goblin 2", "Goblin 2: 1d20"),
        ("Goblin 2-1", "Goblin 2: 1d20 - 1"),
        ("Goblin-1 +2", "Goblin-1: 1d20 + 2"),
        ("Mary-Jane-1", "Mary-Jane: 1d20 - 1"),
        ("Bo-1+d4", "Bo: 1d20 - 1 + 1d4"),
        ("Bo -7", "Bo: 1d20 - 7"),
        ("مینا-۱", "مینا: 1d20 - 1"),
        ("R2-D2 +1", "R2-D2: 1d20 + 1"),
        ("Goblin (4) +2", "Goblin (4): 1d20 + 2"),
        ("T-800", "T-800: 1d20"),
        ("Agent 47 +0", "Agent 47: 1d20 + 0"),
        ("Old Ogre — 2к6", "Old Ogre: 2d6"),
        ("Ogre 2d6*2", "Ogre: 2d6 * 2"),
        ("Cy max(d4, d6)", "Cy: max(1d4, 1d6)"),
        ("Ann (elf, rogue) +3", "Ann (elf, rogue): 1d20 + 3"),
        ("Iron +2", "Iron: 1d20 + 2"),
        ("Solo cpr+12", "Solo: cpr+12"),
        ("Brom =14", "Brom: 14"),
        ("Brom=14", "Brom: 14"),
        ("Brom: = ۱۴", "Brom: 14"),
        ("Brom = d20+1", "Brom: 1d20 + 1"),
    ],
)
def test_one_combatant(entry, expected):
    assert read(entry) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Ann+3, Bo-1",
        "Ann+3 Bo-1",
        "Ann +3 and Bo -1",
        "Ann +3, and Bo - 1.",
        "Ann +3 / Bo –1",
        "Ann: +3 Bo: -1",
        "Ann +3 Bo: -1",
        "```\nAnn,+3\nBo;-1\n```",
        "1. Ann\t+3\r\n\r\n• Bo\t-1;",
        "Round 1:\nAnn +3\nMonsters:\nBo -1",
        "Ann:\n+3\nBo:\n-1",
    ],
)
def test_one_list_in_many_spellings(text):
    assert read(text) == ["Ann: 1d20 + 3", "Bo: 1d20 - 1"]


@pytest.mark.parametrize(
    "text",
    [
        "Orc +2 x2",
        "Orc +2x2",
        "Orc x2 +2",
        "Orc×2 +2",
        "Orc +2 (Х۲)",
        "Orc +2 *2",
        "Orc +2 2x",
        "2x Orc +2",
        "Orc d20+2 x2",
        "Orc 2x d20+2",
        "Orc 1 +2, Orc 2 +2",
    ],
)
def test_several_of_a_kind(text):
    assert read(text) == ["Orc 1: 1d20 + 2", "Orc 2: 1d20 + 2"]


def test_each_of_a_kind_rolls_apart_and_is_numbered_on_from_those_present():
    order = roll_initiative("Orc x2, Orc =5 x2", loaded(3, 9, 1, 2), taken=["Orc", "orc 2"])
    assert [(each.name, each.total) for each in order] == [
        ("Orc 4", 9),
        ("Orc 6", 5),
        ("Orc 5", 5),
        ("Orc 3", 3),
    ]


@pytest.mark.parametrize(
    ("text", "hit_points", "username"),
    [
        ("Ogre +1 hp 59", (59, 59), None),
        ("Ogre +1, 59 HP", (59, 59), None),
        ("Ogre (хп: 30/59) +1", (30, 59), None),
        ("Ogre @Bob +1", None, "bob"),
        ("@bob Ogre +1", None, "bob"),
        ("Ogre +1 ❤️5 (@bob)", (5, 5), "bob"),
    ],
)
def test_hit_points_and_players(text, hit_points, username):
    ogre, ann = roll_initiative(f"{text} Ann =1", highest)
    assert (ogre.name, ogre.total, ann.name, ann.combatant.hit_points) == ("Ogre", 21, "Ann", None)
    assert (ogre.combatant.hit_points, ogre.combatant.username) == (hit_points, username)


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Ann +3, Bo 2", ["Bo 2"]),
        ("18 Ann, Bo", ["18 Ann"]),
        ("Orc 11, Orc 12, Bo", []),
        ("Orc-1, Orc-2", []),
    ],
)
def test_a_number_in_a_name_is_doubtful_unless_it_tells_namesakes_apart(text, doubtful):
    order = roll_initiative(text)
    assert sorted(each.name for each in order) == sorted(text.replace(" +3", "").split(", "))
    assert [each.name for each in order if each.combatant.doubtful] == doubtful


def test_a_lone_roll_is_the_writers_own():
    assert read("+3", own_name="Bo") == ["Bo: 1d20 + 3"]


def test_only_those_still_tied_roll_off():
    order = roll_initiative("Ann +3, Bo -1, Ogre 2d6\nCy", loaded(7, 11, 5, 5, 15, 4, 9, 9, 2, 3))
    assert [(each.name, each.total, each.roll_offs) for each in order] == [
        ("Cy", 15, ()),
        ("Ogre", 10, (9, 3)),
        ("Bo", 10, (9, 2)),
        ("Ann", 10, (4,)),
    ]


def test_dice_that_always_tie_leave_the_written_order():
    assert [each.name for each in roll_initiative("Ann, Bo", highest)] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("text", "code", "culprit", "cures"),
    [
        (" ", Code.NO_COMBATANTS, " ", ()),
        ("A," * 40 + "Z", Code.TOO_MANY_COMBATANTS, "Z", ()),
        ("Ann, Orc x40", Code.TOO_MANY_COMBATANTS, "Orc", ()),
        ("Orc x999999999", Code.TOO_MANY_COMBATANTS, "Orc", ()),
        ("Orc x0", Code.REPEAT_RANGE, "Orc", ()),
        ("Ann +1, +3", Code.NO_NAME, "+3", ()),
        ("Ann,3", Code.NO_NAME, "3", ("Ann +3",)),
        ("Ann +3,5", Code.NO_NAME, "5", ()),
        ("Ann: 3", Code.BARE_NUMBER, "3", ("Ann: +3", "Ann: =3")),
        ("Ann (13)", Code.BARE_NUMBER, "(13)", ("Ann +13", "Ann =13")),
        ("Ann 3, Bo 2", Code.BARE_NUMBER, "3", ("Ann +3, Bo +2", "Ann =3, Bo =2")),
        ("Ann +3, Bo 12", Code.BARE_NUMBER, "12", ("Ann +3, Bo +12", "Ann +3, Bo =12")),
        ("Ann — 15, Bo-12", Code.BARE_NUMBER, "— 15", ("Ann -15, Bo -12", "Ann =15, Bo =12")),
        ("Ann +3 Bo", Code.UNEXPECTED, "Bo", ("Ann +3, Bo",)),
        ("Ann +3 stealth", Code.UNEXPECTED, "stealth", ()),
        ("Bo, Ann +3 advntage", Code.UNEXPECTED, "advntage", ("Bo, Ann d20+3 adv",)),
        ("Ann d20 2d6", Code.UNEXPECTED, "2", ()),
        ("Ogre +1 AC 11", Code.UNEXPECTED, " AC 11", ()),
        ("مینا +۲، رضا ۱-", Code.UNEXPECTED, "۱-", ("مینا +۲، رضا -۱",)),
        ("Bo, Ann +3/0", Code.DIVISION_BY_ZERO, "0", ()),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, code, culprit, cures):
    with pytest.raises(NotationError) as refusal:
        roll_initiative(text)
    assert (refusal.value.code, refusal.value.span.of(text), refusal.value.cures) == (code, culprit, cures)
    assert all(roll_initiative(cure) for cure in cures)

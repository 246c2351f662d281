import pytest

from bot.dice import Code, NotationError
from bot.dice.panel import Button, find_buttons, merged, read_panel, with_addition, with_advantage

SHEET = read_panel(
    "🗡 Sword: d20+7; Sword +1: d20+8; Sword damage: 2d6; Dex save: d20; Dex check: d20; d4; Ёж: d6"
)


@pytest.mark.parametrize(
    "text",
    [
        "Attack: d20+7; Damage: 2d6+4",
        "Attack: d20+7 Damage: 2d6+4",
        "Attack:d20+7 Damage:2d6+4",
        "Attack d20+7 Damage 2d6+4",
        "Attack d20+7 Damage: 2d6+4",
        "Attack: d20+7 Damage 2d6+4",
        "Attack = d20+7, Damage = 2d6+4;",
        "Thorin:\n- Attack: d20+7; Damage: 2d6+4",
        "Attack:\nd20+7\n\nDamage:\n2d6+4",
        "Attack: +7 Damage: 2d6+4",
    ],
)
def test_one_panel_in_many_spellings(text):
    assert read_panel(text) == (("Attack", "d20+7"), ("Damage", "2d6+4"))


@pytest.mark.parametrize(
    ("text", "buttons"),
    [
        (
            "- Axe: both hands: d20; d12\n- Stats 6x4d6k3",
            [("Axe: both hands", "d20; d12"), ("Stats", "6x4d6k3")],
        ),
        (
            'd20, {d6, d8}kh1, d4 "a: b"',
            [("d20", "d20"), ("{d6, d8}kh1", "{d6, d8}kh1"), ("a: b", 'd4 "a: b"')],
        ),
        ("coc 60; pbta+1; Spot Hidden coc 60", [("coc 60",) * 2, ("pbta+1",) * 2, ("Spot Hidden", "coc 60")]),
        (
            "Spot: coc 60 Dodge: coc 40; Cold Iron +2",
            [("Spot", "coc 60"), ("Dodge", "coc 40"), ("Cold Iron", "d20+2")],
        ),
        ("Bite vtm7h2; Soak 4cod9", [("Bite", "vtm7h2"), ("Soak", "4cod9")]),
        ("حمله: ۲د۶ آسیب: د۸", [("حمله", "۲د۶"), ("آسیب", "د۸")]),
        ("A: d4; B: d6\nC: d8, D: d10", [("A", "d4"), ("B", "d6"), ("C", "d8"), ("D", "d10")]),
        ("A: d20 adv Great axe: d12", [("A", "d20 adv"), ("Great axe", "d12")]),
        ("A: d20 Crit damage: 4d6", [("A", "d20"), ("Crit damage", "4d6")]),
        ('A: d20 "a; b" B: d6 # c C: d8', [("A", 'd20 "a; b"'), ("B", "d6 # c"), ("C", "d8")]),
        ("Sword +1 hit: d20+8; d20 check: d20+2", [("Sword +1 hit", "d20+8"), ("d20 check", "d20+2")]),
        ("Fireball (8d6): 8d6; Dex -1", [("Fireball (8d6)", "8d6"), ("Dex", "d20-1")]),
        (
            "Sword: d20+7 ac 15; d8+4; Bow: d20; d6",
            [("Sword", "d20+7 ac 15; d8+4"), ("Bow", "d20"), ("d6", "d6")],
        ),
    ],
)
def test_panels(text, buttons):
    assert list(read_panel(text)) == buttons


@pytest.mark.parametrize(
    ("text", "code", "culprit", "cures"),
    [
        ("", Code.NO_BUTTONS, "", ()),
        ("A: d6; Bow", Code.NO_BUTTONS, "Bow", ()),
        ("A: d6;" * 30 + "Z: d8", Code.TOO_MANY_BUTTONS, "Z: d8", ()),
        ("A: d6; B: 1d0", Code.NO_SIDES, "1d0", ()),
        ("A: 2k6; B: d6", Code.NO_DICE, "k6", ("A: 2d6; B: d6",)),
        ("A: d20+ Damage: 2d6", Code.NO_BUTTONS, "Damage", ()),
        ("a: d20 crit damage: 2d6", Code.NO_BUTTONS, "damage", ()),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, code, culprit, cures):
    with pytest.raises(NotationError) as refusal:
        read_panel(text)
    assert (refusal.value.code, refusal.value.span.of(text), refusal.value.cures) == (code, culprit, cures)


def test_a_button_replaces_its_namesake_in_place_and_others_go_last():
    changed = merged(SHEET, read_panel("Bow: d8; sword: d20+9"))
    assert changed == [("sword", "d20+9"), *SHEET[1:], ("Bow", "d8")]
    with pytest.raises(NotationError, match=Code.TOO_MANY_BUTTONS):
        merged(SHEET, [Button(f"Spell {number}", "d6") for number in range(24)])


@pytest.mark.parametrize(
    ("text", "names", "addition"),
    [
        ("sword", ["🗡 Sword"], ""),
        ("Sword+2", ["🗡 Sword"], "+2"),
        ("Sword - 1 adv", ["🗡 Sword"], "- 1 adv"),
        ("Sword +1", ["Sword +1"], ""),
        ("Sword+1", ["🗡 Sword"], "+1"),
        ("Sword +1 +d4", ["Sword +1"], "+d4"),
        ("Sword damage crit", ["Sword damage"], "crit"),
        ("Sword dam", ["Sword damage"], ""),
        ('dex sav "trap"', ["Dex save"], '"trap"'),
        ("еж", ["Ёж"], ""),
        ("Dex+2", ["Dex save", "Dex check"], "+2"),
        ("d4+1", [], "d4+1"),
        ("d20", [], "d20"),
        ("Bow", [], "Bow"),
    ],
)
def test_buttons_are_found_by_name(text, names, addition):
    found, rest = find_buttons(SHEET, text)
    assert ([button.name for button in found], rest) == (names, addition)


@pytest.mark.parametrize(
    ("notation", "addition", "whole"),
    [
        ("d20+7", "+2", "d20+7+2"),
        ("d20+7", "-d4 adv", "d20+7-d4 adv"),
        ("d20+7", "vs 15", "d20+7 vs 15"),
        ('d20+7 adv "hit"', "+2", 'd20+7+2 adv "hit"'),
        ("d20+7 ac 15; d8+4", "+2", "d20+7+2 ac 15; d8+4"),
        ("pbta+1", "+2", "pbta+1+2"),
        ("sw8 vs 6", "+2", "sw8+2 vs 6"),
        ("20", "+2", "1d20+2"),
        ("2d6+4", "crit", "2d6+4 crit"),
    ],
)
def test_an_addition_goes_to_the_first_roll_before_its_check_and_label(notation, addition, whole):
    assert with_addition(notation, addition) == whole


@pytest.mark.parametrize(
    ("notation", "toggled"),
    [
        ("d20+7", "d20+7 dis"),
        ('d20 vs 15 "a"; 2d6; d20', 'd20 vs 15 dis "a"; 2d6; d20 dis'),
        ("2d6+4; coc 60", "2d6+4; coc 60"),
        ("dheart+2", "dheart+2 dis"),
        ("d20+7 adv", "d20+7 adv"),
    ],
)
def test_the_toggle_changes_only_rolls_that_can_take_it(notation, toggled):
    assert with_advantage(notation, "dis") == toggled

import random
from collections import Counter

import pytest

from bot.dice import Code, NotationError
from bot.dice.chance import SeededDraw
from bot.dice.combatant_details import HitPoints
from bot.dice.hit_points import read_changes
from bot.dice.tracker import Fighter, Person, Reason, Tracker, TrackerError
from tests.dice.samples import highest

MASTER, BO, CY = Person(1, ("Ann",)), Person(2, ("Bo", "Bo Lee"), "BoTheBard"), Person(3, ("Cy",))


def fight(turns=0, **initiatives):
    tracker = Tracker(MASTER.id)
    initiatives = initiatives or {"Bo": 18, "Ogre": 12, "Orc_1": 7, "Orc_10": 3}
    tracker.start([Fighter(name.replace("_", " "), total) for name, total in initiatives.items()])
    tracker.recognise(BO)
    for _ in range(turns):
        tracker.next_turn(MASTER)
    return tracker


def moment(tracker):
    return tracker.round, tracker.current.name


def refusal(action, *arguments):
    with pytest.raises(TrackerError) as refused:
        action(*arguments)
    return refused.value.reason


def test_turns_go_round_and_back_but_not_before_the_start():
    tracker = fight(4)
    assert moment(tracker) == (2, "Bo")
    for _ in range(4):
        tracker.previous_turn(MASTER)
    assert moment(tracker) == (1, "Bo")
    assert refusal(tracker.previous_turn, MASTER) is Reason.AT_START


def test_a_turn_that_two_people_end_passes_once():
    tracker = fight()
    tracker.next_turn(BO, 0)
    assert refusal(tracker.next_turn, MASTER, 0) is Reason.TURN_OVER
    assert moment(tracker) == (1, "Ogre")


@pytest.mark.parametrize(("turns", "current"), [(0, "Wolf"), (1, "Ogre")])
def test_a_faster_newcomer_takes_the_turn_only_before_it_has_moved(turns, current):
    tracker = fight(turns)
    tracker.add([Fighter("Wolf", 20)], MASTER)
    assert (tracker.names[0], moment(tracker)) == ("Wolf", (1, current))


@pytest.mark.parametrize(
    ("turns", "name", "after"),
    [(1, "Bo", (1, "Ogre")), (1, "Ogre", (1, "Orc 1")), (1, "Orc 1", (1, "Ogre")), (3, "Orc 10", (2, "Bo"))],
)
def test_a_removal_passes_the_turn_only_if_it_was_theirs(turns, name, after):
    tracker = fight(turns)
    tracker.remove(tracker.find(name, MASTER))
    assert moment(tracker) == after


@pytest.mark.parametrize(
    ("turns", "initiative", "names", "after"),
    [
        (1, 5, ["Bo", "Orc 1", "Ogre", "Orc 10"], (1, "Orc 1")),
        (1, 13, ["Bo", "Ogre", "Orc 1", "Orc 10"], (1, "Ogre")),
        (2, 20, ["Ogre", "Bo", "Orc 1", "Orc 10"], (1, "Orc 1")),
    ],
)
def test_moving(turns, initiative, names, after):
    tracker = fight(turns)
    tracker.move(tracker.find("Ogre", MASTER), initiative)
    assert (tracker.names, moment(tracker)) == (names, after)


def test_a_newcomer_is_as_likely_at_any_place_among_equals():
    draw, places = SeededDraw(b"ties"), Counter()
    for _ in range(600):
        tracker = fight(A=9, B=5, C=5, D=1)
        tracker.add([Fighter("New", 5)], MASTER, draw)
        places[tracker.names.index("New")] += 1
    assert places.keys() == {1, 2, 3}
    assert min(places.values()) > 160


def test_namesakes_are_numbered_and_forty_is_the_most():
    tracker = fight()
    tracker.add([Fighter(name, 0) for name in ("ogre", "Orc", "Orc 1")], MASTER, highest)
    assert tracker.names[4:] == ["ogre 2", "Orc 11", "Orc 12"]
    assert refusal(tracker.add, [Fighter("Rat", 0) for _ in range(34)], MASTER) is Reason.FULL


@pytest.mark.parametrize(
    ("typed", "found"),
    [("ogre", "Ogre"), ("og", "Ogre"), ("orc1", "Orc 1"), ("or ۱۰", "Orc 10"), ("Orc #1", "Orc 1")],
)
def test_names_may_be_shortened(typed, found):
    assert fight().find(typed, MASTER).name == found


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Orc", Reason.SEVERAL_NAMES),
        ("Orc 2", Reason.UNKNOWN_NAME),
        ("Orc -1", Reason.UNKNOWN_NAME),
        ("", Reason.NO_ENTRY),
    ],
)
def test_a_name_is_never_guessed(typed, reason):
    assert refusal(fight().find, typed, MASTER) is reason


def test_a_player_changes_only_their_own_entry_and_an_admin_any():
    tracker = fight(1)
    assert tracker.find("", BO) is tracker.find("bo", BO)
    assert refusal(tracker.find, "Ogre", BO) is Reason.NOT_OWN
    assert refusal(tracker.next_turn, BO) is Reason.NOT_OWN_TURN
    assert refusal(tracker.previous_turn, BO) is Reason.NOT_MAKER
    assert refusal(tracker.add, [Fighter("Wolf", 1)], BO) is Reason.ONE_EACH
    tracker.add([Fighter("Thorin", 1)], CY)
    assert tracker.find("", CY).name == "Thorin"
    assert tracker.find("Thorin", BO._replace(is_admin=True)).player == CY.id


def test_a_username_outranks_a_name_and_an_entry_keeps_its_player():
    tracker = Tracker(MASTER.id)
    tracker.start(
        [Fighter("Bo", 3), Fighter("Thorin", 2, username="bothebard"), Fighter("Cy", 1, username="cy2")]
    )
    for person in (BO, CY, Person(4, ("Thorin",), "bothebard")):
        tracker.recognise(person)
    assert [fighter.player for fighter in tracker.fighters] == [None, BO.id, None]


def test_whatever_happens_the_order_is_sorted_and_only_its_own_fighter_loses_the_turn():
    chance, tracker = random.Random(7), fight(1)
    for _ in range(3000):
        current, other = tracker.current, chance.choice(tracker.fighters or [None])
        action = chance.choice(["add", "remove", "move", "next"]) if other else "add"
        if action == "add" and len(tracker.fighters) < 40:
            tracker.add([Fighter("Rat", chance.randint(1, 6))], MASTER)
        elif action == "remove":
            tracker.remove(other)
        elif action == "move":
            tracker.move(other, chance.randint(1, 6))
        else:
            tracker.next_turn(MASTER)
            continue
        totals = [fighter.initiative for fighter in tracker.fighters]
        assert totals == sorted(totals, reverse=True)
        assert len(set(tracker.names)) == len(totals)
        assert tracker.current is current or current is None or (other is current and action != "add")


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("Ogre -7", [("Ogre", "-", 7)]),
        ("Ogre-۷", [("Ogre", "-", 7)]),
        ("Ogre − 7 hp", [("Ogre", "-", 7)]),
        ("-7 Ogre", [("Ogre", "-", 7)]),
        ("Ogre: 59", [("Ogre", "=", 59)]),
        ("+5", [("", "+", 5)]),
        ("Orc 2 7", [("Orc 2", "=", 7)]),
        ("Orc 2-7; Ogre +2d4+2", [("Orc 2", "-", 7), ("Ogre", "+", 10)]),
        ("or 2, Ogre -2d6-1", [("or 2", "-", 11), ("Ogre", "-", 11)]),
        ("R2-D2 -5", [("R2-D2", "-", 5)]),
    ],
)
def test_changes_to_hit_points(text, changes):
    assert [change[:3] for change in read_changes(text, ["Ogre", "Orc 2", "R2-D2"], highest)] == changes


@pytest.mark.parametrize("text", ["", "Ogre", "Orc 2", "Ogre 7-", "Ogre -7.5", "Ogre -7/2", "Ogre -1,000"])
def test_an_unclear_amount_is_refused(text):
    with pytest.raises(NotationError, match=Code.NO_AMOUNT):
        read_changes(text, ["Ogre", "Orc 2"])


@pytest.mark.parametrize(
    ("before", "amount", "after"),
    [
        (None, "59", (59, 59)),
        (None, "30/59", (30, 59)),
        ((30, 59), "40", (40, 59)),
        ((30, 59), "70", (70, 70)),
        ((30, 59), "10/20", (10, 20)),
        ((30, 59), "-31", (0, 59)),
        ((30, 59), "+31", (59, 59)),
        (None, "-7", (-7, None)),
        ((-7, None), "+9", (0, None)),
    ],
)
def test_hit_points_stay_within_bounds_and_without_them_damage_adds_up(before, amount, after):
    [change] = read_changes(f"Ogre {amount}", [])
    assert change.applied(before and HitPoints(*before)) == after

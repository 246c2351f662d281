"""Two hostile teams: what each may know of the other, how they meet, and who wins."""

import random

import pytest
from msgspec.structs import replace

from bot.mafia.engine.briefing import briefing
from bot.mafia.engine.offers import choices
from bot.mafia.engine.speech import Channel, channel
from bot.mafia.engine.views import public_view, seat_view
from bot.mafia.model.events import Crowd
from bot.mafia.model.scenario import role_of
from bot.mafia.scenarios.families import FAMILIES
from tests.mafia.scenes import Scene, choice

SECOND_TEAMS = [("rival", "rivals", "hit"), ("poisoner", "coven", "poison")]


def scene(roles, citizens=8, **options):
    return Scene(roles, citizens, "families", **options)


def night(s, **acts):
    """As `Scene.night`, and `hit` or `poison` is the second team's vote."""
    s.skip_day()
    for ability in {"hit", "poison"} & acts.keys():
        s.everyone(ability, acts.pop(ability))
    return s.night(**acts)


def leave_alive(s, *players):
    body = night(s, kill=s.game.players[-1].id).game.players[-1].death
    for each in s.game.living:
        if each.id not in players:
            s.give(each.id, death=replace(body, player=each.id))


@pytest.mark.parametrize(("role", "team", "ability"), SECOND_TEAMS)
def test_each_team_has_its_own_members_chat_and_vote(role, team, ability):
    s = scene(f"mafioso mafioso {role} {role}")
    assert [[mate.player for mate in s.card(each).mates] for each in (1, 3)] == [[2], [4]]
    assert (channel(s.game, 1), channel(s.game, 3)) == (Channel("mafia", (2,)), Channel(team, (4,)))
    s.act(1, "kill", 3)
    s.act(3, ability, 1)
    heard = [[event.choice.ability for event in s.heard_by(each)] for each in (2, 4, 5)]
    assert heard == [["kill"], [ability], []]
    tallies = [[count.choice for count in seat_view(s.game, each).team_tally] for each in (2, 4)]
    assert tallies == [[choice("kill", 3)], [choice(ability, 1)]]


@pytest.mark.parametrize("second", ["rival rival_boss saboteur", "coven_leader poisoner poisoner"])
@pytest.mark.parametrize("number", range(5))
def test_no_choice_of_one_team_changes_what_the_other_or_the_town_sees(second, number):
    rng, s = random.Random(number), scene(f"mafioso godfather consigliere {second} doctor")
    for _ in range(25):
        actor, before = s.game[rng.randint(1, 6)], s.game
        made = rng.choice(choices(s.game, actor.id))
        s.events.clear()
        s.act(actor.id, made.ability, *made.targets)
        assert public_view(s.game) == public_view(before)
        assert all(event.audience is not Crowd.EVERYONE for event in s.events)
        for other in s.game.players:
            if role_of(s.game, other).faction is not role_of(s.game, actor).faction:
                assert (seat_view(s.game, other.id), s.heard_by(other.id)) == (
                    seat_view(before, other.id),
                    [],
                )


def test_each_family_makes_its_own_kill():
    s = scene("mafioso rival")
    assert night(s, kill=s.citizen, hit=s.citizen2).dead == {s.citizen, s.citizen2}


def test_a_kingpin_breaks_the_rivals_tie_and_looks_innocent():
    s = scene("mafioso rival rival_boss detective detective")
    s.act(s.rival, "hit", s.citizen)
    s.act(s.rival_boss, "hit", s.citizen2)
    s.night(detective=s.rival, detective2=s.rival_boss)
    assert s.dead == {s.citizen2}
    assert (s.found(s.detective).suspicious, s.found(s.detective2).suspicious) == (True, False)


@pytest.mark.parametrize(
    ("protector", "dead"), [(None, {5}), ("doctor", set()), ("bodyguard", {4, 5}), ("vest", {5})]
)
def test_both_teams_on_one_victim_are_two_attacks_and_one_death(protector, dead):
    s = scene("mafioso rival doctor bodyguard")
    if protector == "vest":
        s.attribute(s.citizen, "bulletproof")
    acts = {protector: s.citizen} if protector in ("doctor", "bodyguard") else {}
    assert night(s, kill=s.citizen, hit=s.citizen, **acts).dead == dead
    assert len(s.game.nights[-1].deaths) == len(dead)


def test_the_last_of_two_teams_kill_each_other_and_the_town_wins():
    s = scene("mafioso rival")
    assert night(s, kill=s.rival, hit=s.mafioso).winner == "town"


def test_with_nobody_else_left_that_is_a_draw():
    s = scene("mafioso rival")
    leave_alive(s, s.mafioso, s.rival)
    assert night(s, kill=s.rival, hit=s.mafioso).winner == "draw"


def test_poison_outlives_the_coven_but_the_town_must_wait_a_night_for_it():
    s = scene("mafioso poisoner")
    assert night(s, kill=s.poisoner, poison=s.mafioso).winner is None
    assert night(s).winner == "town"


def test_a_witness_sees_only_the_mafias_kill():
    s = scene("witness mafioso rival")
    s.act(s.witness, "peek")
    assert night(s, hit=s.citizen).found(s.witness) is None


# Poison


def test_the_covens_shared_victim_is_told_and_dies_a_night_later():
    s = scene("mafioso coven_leader poisoner coroner")
    assert (night(s, poison=s.citizen).dead, s.notices(s.citizen)) == (set(), ["poisoned"])
    assert night(s, poison=s.citizen2).dead == {s.citizen}
    assert night(s, coroner=s.citizen).found(s.coroner).other_role == "poisoner"


@pytest.mark.parametrize(
    ("first", "second", "lives"),
    [({"doctor": 5}, {}, False), ({}, {"doctor": 5}, True), ({"bodyguard": 5}, {"bodyguard": 5}, False)],
)
def test_only_a_heal_on_the_second_night_cures(first, second, lives):
    s = scene("mafioso poisoner doctor bodyguard")
    night(night(s, poison=5, **first), **second)
    assert (s.notices(5), night(s).dead) == ((["cured"], set()) if lives else ([], {5}))


def test_poison_does_not_take_on_those_whom_no_attack_can_harm():
    s = scene("mafioso poisoner poisoner serial_killer veteran")
    s.act(s.veteran, "alert")
    night(night(night(s, poison=s.veteran), poison=s.serial_killer))
    assert s.dead == {s.poisoner}


def test_someone_poisoned_lynched_and_revived_is_rid_of_it():
    s = scene("mafioso poisoner reviver")
    night(s, poison=s.citizen).lynch(s.citizen)
    assert night(night(s, reviver=s.citizen)).dead == set()


# Control


def controlled(roles, *targets):
    s = scene(f"coven_leader mafioso {roles}")
    s.act(s.coven_leader, "control", *targets)
    return s


def test_control_sends_an_action_to_her_target_and_its_result_names_the_one_chosen():
    s = controlled("detective", 3, 2)
    finding = s.night(detective=s.citizen).found(s.detective)
    assert (finding.target, finding.suspicious, s.notices(s.detective)) == (s.citizen, True, [])


def test_control_of_the_carrier_moves_the_mafias_kill():
    assert controlled("", 2, 4).night(kill=3).dead == {4}


def test_a_controlled_bus_driver_swaps_her_target_with_his_second():
    s = controlled("bus_driver", 3, 6)
    s.act(s.bus_driver, "swap", 4, 5)
    assert s.night(kill=5).dead == {6}


def test_control_makes_no_idle_player_act_and_moves_no_block():
    assert controlled("vigilante", 3, 4).night().dead == set()
    assert controlled("escort", 3, 4).night(escort=2, kill=5).dead == set()


def test_control_cannot_send_to_the_living_what_is_meant_for_the_dead():
    s = scene("coven_leader mafioso reviver").night(kill=4)
    s.skip_day()
    s.act(s.coven_leader, "control", s.reviver, 5)
    assert s.night(reviver=4).dead == set()


def test_she_visits_whom_she_controls_and_not_her_target():
    s = controlled("veteran doctor", 4, 3)
    s.act(s.veteran, "alert")
    assert s.night(doctor=s.citizen).dead == {s.doctor}


# Winning


@pytest.mark.parametrize(
    ("alive", "winner"),
    [
        ("mafioso citizen", "mafia"),
        ("rival rival2 citizen citizen2", "rivals"),
        ("rival citizen citizen2", None),
        ("rival citizen survivor", None),
        ("rival rival2 mafioso", None),
        ("rival rival2 serial_killer", None),
        ("rival serial_killer", "serial_killer"),
        ("serial_killer citizen citizen2", None),
        ("citizen survivor", "town"),
    ],
)
def test_a_team_needs_every_other_killer_dead_and_half_the_living(alive, winner):
    s = scene("mafioso rival rival serial_killer survivor")
    leave_alive(s, *(getattr(s, name) for name in alive.split()))
    s.expire()
    assert s.winner == winner


def test_the_coven_wins_under_its_own_name():
    s = scene("mafioso coven_leader poisoner")
    leave_alive(s, s.coven_leader, s.citizen)
    s.expire()
    assert (s.winner, s.game.ending.winners) == ("coven", (s.coven_leader, s.poisoner))


def test_a_card_names_the_killers_who_must_die_first():
    s = scene("mafioso rival")
    dealt = [FAMILIES.role[each.role] for each in s.game.players]
    assert [briefing(s.game.rules, role, dealt).rivals for role in dealt[:2]] == [("rivals",), ("mafia",)]

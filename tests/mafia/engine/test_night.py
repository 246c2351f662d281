"""The night's order of precedence, and what happens where roles meet."""

from itertools import permutations

import pytest

from bot.mafia.engine.night import NO_RESULT
from bot.mafia.engine.views import public_view, seat_view
from bot.mafia.model.abilities import When
from bot.mafia.model.commands import Leave
from bot.mafia.model.events import Dawn, Found, Notice, Notified, RoleChanged
from bot.mafia.model.facts import Obituary
from bot.mafia.model.state import Fate, Outcome
from bot.mafia.model.ways import Mode
from tests.mafia.scenes import TOWN, Scene, refused

VEST = ("bulletproof",)
ACTIVE = {role.id: each.id for role in TOWN.roles for each in role.abilities if each.when is When.NIGHT}


def outcomes(scene):
    return {deed.actor: deed.outcome for deed in scene.game.nights[-1].deeds}


def secrets(scene):
    """All but the captor's word that a hold has begun."""
    told = [event for event in scene.events if isinstance(event, Found | RoleChanged | Notified)]
    return [event for event in told if not getattr(event, "about", None)]


@pytest.mark.parametrize("role", ACTIVE)
def test_a_prisoner_cannot_act(role):
    s = Scene(f"{role} jailor mafioso")
    s.act(1, ACTIVE[role], s.citizen)
    s.act(s.jailor, "jail", 1)
    with refused("jailed"):
        s.act(1, ACTIVE[role], s.citizen2)
    assert outcomes(s.night()) == {s.jailor: Outcome.DONE}
    assert (s.dead, secrets(s)) == (set(), [])


@pytest.mark.parametrize("role", ACTIVE)
@pytest.mark.parametrize("target", ["jailor", "citizen"])
def test_no_action_reaches_a_prisoner_or_a_captor(role, target):
    s = Scene(f"{role} jailor mafioso")
    s.night(jailor=s.citizen, **{role: getattr(s, target)})
    assert outcomes(s) == {1: Outcome.UNREACHABLE, s.jailor: Outcome.DONE}
    no_result = [Notified(1, NO_RESULT)] if TOWN.ability[ACTIVE[role]].learns else []
    assert (s.dead, secrets(s)) == (set(), [Notified(s.citizen, Notice("jailed")), *no_result])


def test_the_familys_kill_does_not_reach_a_prisoner():
    s = Scene("jailor mafioso")
    assert s.night(jailor=s.citizen, kill=s.citizen).dead == set()


@pytest.mark.parametrize("target", ["jailor", "citizen"])
@pytest.mark.parametrize("order", list(permutations(["jailor", "kidnapper"])))
def test_a_kidnapping_that_touches_the_jailors_pair_fails_whoever_was_quicker(target, order):
    s = Scene("jailor kidnapper mafioso")
    wanted = {"jailor": s.citizen, "kidnapper": getattr(s, target)}
    s.night(**{captor: wanted[captor] for captor in order})
    assert outcomes(s) == {s.jailor: Outcome.DONE, s.kidnapper: Outcome.FAILED}
    assert s.notices(s.kidnapper) == ["capture_failed"]
    assert (s.card(s.jailor).uses, s.card(s.kidnapper).uses) == ({"jail": 2}, {"jail": 3})


def test_jailing_the_kidnapper_frees_the_kidnapped():
    s = Scene("jailor kidnapper mafioso doctor")
    s.night(kidnapper=s.doctor, jailor=s.kidnapper, doctor=s.citizen, kill=s.citizen)
    assert (s.notices(s.doctor), s.dead) == (["jailed", "released"], set())


def test_a_kidnapper_who_must_carry_out_the_kill_still_holds_the_prisoner():
    s = Scene("kidnapper vigilante mafioso")
    s.do(Leave(s.mafioso))
    s.night(kidnapper=s.citizen, vigilante=s.kidnapper, kill=s.citizen2)
    assert (s.dead, s.card(s.kidnapper).uses) == ({s.mafioso, s.citizen2}, {"jail": 2})


def test_a_blocked_consort_who_carries_out_the_kill_loses_it_and_still_blocks():
    s = Scene("escort consort doctor")
    s.night(escort=s.consort, consort=s.doctor, doctor=s.doctor, kill=s.citizen)
    assert [deed.ability for deed in s.game.nights[0].deeds if deed.outcome is Outcome.BLOCKED] == [
        "kill",
        "heal",
    ]


def test_a_blocked_killer_kills_nobody_and_nobody_stands_in():
    s = Scene("escort mafioso godfather tracker")
    s.night(escort=s.mafioso, tracker=s.mafioso, kill=s.citizen)
    assert (s.dead, s.found(s.tracker).players) == (set(), ())


def test_blocking_a_mafioso_who_does_not_carry_out_the_kill_changes_nothing():
    s = Scene("escort mafioso godfather")
    assert s.night(escort=s.godfather, kill=s.citizen).dead == {s.citizen}


def test_a_blocked_vigilante_keeps_the_shot():
    s = Scene("escort vigilante mafioso")
    assert s.night(escort=s.vigilante, vigilante=s.mafioso).card(s.vigilante).uses == {"shoot": 2}


def test_an_action_on_oneself_is_no_visit():
    s = Scene("doctor tracker mafioso")
    assert s.night(doctor=s.doctor, tracker=s.doctor).found(s.tracker).players == ()


def test_kills_are_simultaneous():
    s = Scene("vigilante mafioso mafioso")
    assert s.night(vigilante=s.mafioso, kill=s.vigilante).dead == {s.vigilante, s.mafioso}


def test_tonights_dead_still_act_but_only_survivors_are_told():
    s = Scene("doctor detective mafioso serial_killer vigilante")
    s.night(
        doctor=s.citizen, vigilante=s.citizen, kill=s.doctor, detective=s.mafioso, serial_killer=s.detective
    )
    assert (s.dead, s.found(s.detective)) == ({s.doctor, s.detective}, None)


def test_the_doctor_comes_before_the_bodyguard():
    s = Scene("doctor bodyguard mafioso")
    assert s.night(doctor=s.citizen, bodyguard=s.citizen, kill=s.citizen).dead == set()


def test_the_bodyguard_comes_before_immunity():
    s = Scene("bodyguard serial_killer mafioso")
    assert s.night(bodyguard=s.serial_killer, kill=s.serial_killer).dead == {s.bodyguard}


def test_immunity_comes_before_the_vest():
    s = Scene("serial_killer mafioso")
    s.attribute(s.serial_killer, "bulletproof")
    assert s.night(kill=s.serial_killer).card(s.serial_killer).attributes == VEST


def test_a_vest_does_not_stop_two_attacks_in_one_night():
    s = Scene("serial_killer mafioso")
    s.attribute(s.citizen, "bulletproof")
    assert s.night(kill=s.citizen, serial_killer=s.citizen).dead == {s.citizen}


def test_nothing_prevents_a_bodyguards_death():
    s = Scene("doctor bodyguard mafioso")
    s.attribute(s.bodyguard, "bulletproof")
    assert s.night(doctor=s.bodyguard, bodyguard=s.citizen, kill=s.citizen).dead == {s.bodyguard}


def test_nothing_prevents_a_guilty_vigilantes_death():
    s = Scene("doctor vigilante mafioso")
    s.attribute(s.vigilante, "bulletproof")
    assert s.night(doctor=s.vigilante, vigilante=s.citizen).dead == {s.vigilante, s.citizen}


def test_a_vigilante_who_kills_a_bodyguard_is_guilty():
    s = Scene("bodyguard vigilante mafioso")
    assert s.night(bodyguard=s.mafioso, vigilante=s.mafioso).dead == {s.bodyguard, s.vigilante}


def test_nothing_prevents_a_lovers_death_not_even_jail():
    s = Scene("jailor mafioso")
    s.love(s.citizen, s.citizen2)
    assert s.night(jailor=s.citizen2, kill=s.citizen).dead == {s.citizen, s.citizen2}


def test_the_witch_overrides_the_framer():
    s = Scene("witch framer mafioso detective")
    assert not s.night(witch=s.mafioso, framer=s.mafioso, detective=s.mafioso).found(s.detective).suspicious
    assert s.night(witch=s.citizen, framer=s.citizen, detective=s.citizen).found(s.detective).suspicious


@pytest.mark.parametrize("victim", ["citizen", "cult_leader"])
def test_a_conversion_needs_both_alive(victim):
    s = Scene("cult_leader mafioso")
    s.night(cult_leader=s.citizen, kill=getattr(s, victim))
    assert (s.dead, s.game[s.citizen].role) == ({getattr(s, victim)}, "citizen")


def test_roles_change_at_dawn():
    s = Scene("cult_leader consigliere mafioso detective")
    s.night(cult_leader=s.detective, consigliere=s.detective, detective=s.mafioso)
    assert s.found(s.consigliere).roles == ("detective",)
    assert s.found(s.detective).suspicious
    assert s.card(s.detective).role == "cultist"


def test_a_convert_keeps_attributes_marks_and_vote_weight():
    s = Scene("cult_leader mayor", voting="open").night()
    s.attribute(s.mayor, "bulletproof")
    s.act(s.mayor, "reveal")
    s.night(cult_leader=s.mayor).act(s.mayor, "vote", s.citizen)
    public = public_view(s.game)
    assert (s.card(s.mayor).attributes, public.seats[1].marks[0].mark, public.tally[0].votes) == (
        VEST,
        "🟢",
        2,
    )


def test_a_chain_runs_through_lovers_and_the_cult_leader():
    s = Scene("cult_leader cultist mafioso doctor")
    s.love(s.citizen, s.cult_leader)
    s.love(s.cultist, s.citizen2)
    s.night(kill=s.citizen, doctor=s.cultist)
    assert [(death.player, death.cause) for death in s.game.nights[0].deaths] == [
        (s.cult_leader, "heartbreak"),
        (s.cultist, "cascade"),
        (s.citizen, "mafia"),
        (s.citizen2, "heartbreak"),
    ]


def test_without_cascade_the_cult_outlives_its_leader():
    s = Scene("cult_leader cultist mafioso", cascade=0)
    assert s.night(kill=s.cult_leader).dead == {s.cult_leader}


def test_a_role_changes_on_the_last_death():
    s = Scene("executioner mafioso", citizens=2)
    s.aim(s.executioner, s.citizen)
    s.night(kill=s.citizen)
    executioner = s.game.ending.cast[0]
    assert (s.winner, executioner.dealt, executioner.role) == ("mafia", "executioner", "jester")
    assert s.game.ending.co_winners == ()


def test_jailor_and_kidnapper_read_alike_to_the_prisoner():
    def prisoners_night(captor):
        s = Scene("jailor kidnapper mafioso")
        s.act(getattr(s, captor), "jail", s.citizen)
        return s.heard_by(s.citizen), seat_view(s.game, s.citizen), public_view(s.game)

    assert prisoners_night("jailor") == prisoners_night("kidnapper")


@pytest.mark.parametrize("healed", [True, False])
def test_mafioso_and_vigilante_read_alike_to_the_victim(healed):
    def victims_night(attacker):
        s = Scene("survivor vigilante mafioso doctor")
        return s.night(doctor=s.survivor if healed else None, **{attacker: s.survivor}).heard_by(s.survivor)

    assert victims_night("kill") == victims_night("vigilante")


def test_without_reveal_all_of_a_nights_deaths_read_alike():
    s = Scene("cult_leader cultist vigilante mafioso", reveal=0)
    s.night(kill=s.cult_leader, vigilante=s.citizen)
    assert s.seen(Dawn)[0].deaths == tuple(Obituary(seat, Fate.KILLED, None) for seat in (1, 2, 3, 5))


def test_the_night_waits_for_both_choices_of_a_mafioso_with_an_ability():
    s = Scene("consort")
    s.act(s.consort, "kill", s.citizen)
    for citizen in range(2, 7):
        s.act(citizen, "sleep")
    assert s.kind == "night"
    s.act(s.consort, "block")
    assert s.game.phase.is_day


@pytest.mark.parametrize("mode", [Mode.PRIVATE, Mode.TABLE])
def test_the_same_choices_give_the_same_night_in_every_way_to_play(mode):
    def second_night(mode):
        cast = "jailor mafioso framer doctor bodyguard detective lookout escort cult_leader witch inspector"
        s = Scene(cast, citizens=4, mode=mode).night()
        jail = {"jailor": s.doctor, "doctor": s.citizen} if mode is Mode.TABLE else {}
        if not jail:
            s.act(s.jailor, "jail", s.doctor)
        aims = {"bodyguard": s.citizen, "lookout": s.citizen, "framer": s.citizen2, "detective": s.citizen2}
        s.night(**jail, **aims, kill=s.citizen, cult_leader=s.escort, witch=s.mafioso, inspector=s.mafioso)
        return s.game.nights[-1], s.game.players

    assert second_night(mode) == second_night(Mode.GROUP)
    assert len(second_night(mode)[0].deeds) == 9


@pytest.mark.parametrize("order", list(permutations([("sleep",), ("block", 2), ("kill", 3)], 3)))
def test_sleep_cancels_no_choice_whenever_it_comes(order):
    s = Scene("consort doctor")
    for made in order:
        s.act(s.consort, *made)
    s.act(s.doctor, "heal", 3)
    s.expire()
    assert s.dead == {3}
    assert outcomes(s)[s.doctor] is Outcome.BLOCKED


@pytest.mark.parametrize("order", list(permutations([("sleep",), ("block", 2)])))
def test_sleep_answers_nobody_to_what_is_left_and_keeps_what_was_chosen_on_another_prompt(order):
    s = Scene("consort", 4)
    for made in order:
        s.act(s.consort, *made)
    for citizen in range(2, 6):
        s.act(citizen, "sleep")
    assert [(deed.ability, deed.aimed) for deed in s.game.nights[0].deeds] == [("block", (2,))]

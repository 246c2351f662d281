"""Each role does what its row in the rules says."""

import pytest

from bot.mafia.engine.night import NO_RESULT
from bot.mafia.engine.offers import choices
from bot.mafia.engine.speech import Channel, channel, should_delete
from bot.mafia.engine.views import public_view
from bot.mafia.model.events import Dusk, Found, Notified, RoleChanged
from bot.mafia.model.facts import Mate
from bot.mafia.model.state import Choice, Fate, Status
from tests.mafia.scenes import TOWN, Scene, refused

GROUPS = [tuple(role.id for role in group) for group in TOWN.groups]


@pytest.mark.parametrize("role", ["citizen", "mason", "miller", "mayor", "cultist", "jester", "survivor"])
def test_a_role_with_no_night_ability_can_only_sleep(role):
    s = Scene(f"{role} cult_leader")
    assert choices(s.game, 1) == (Choice("sleep"),)


def test_doctor_stops_every_attack_on_the_target():
    s = Scene("doctor mafioso vigilante serial_killer")
    s.night(doctor=s.citizen, kill=s.citizen, vigilante=s.citizen, serial_killer=s.citizen)
    assert s.dead == set()
    assert s.notices(s.citizen) == ["healed"]


def test_bodyguard_dies_in_place_of_the_target():
    s = Scene("bodyguard mafioso")
    assert s.night(bodyguard=s.citizen, kill=s.citizen).dead == {s.bodyguard}


def test_bodyguard_stops_one_attack_only():
    s = Scene("bodyguard mafioso serial_killer")
    assert s.night(bodyguard=s.citizen, kill=s.citizen, serial_killer=s.citizen).dead == {
        s.bodyguard,
        s.citizen,
    }


def test_bodyguard_cannot_guard_themselves():
    s = Scene("bodyguard mafioso")
    with refused("not_yourself"):
        s.act(s.bodyguard, "guard", s.bodyguard)


@pytest.mark.parametrize(
    ("role", "suspicious"),
    [
        ("mafioso", True),
        ("consort", True),
        ("serial_killer", True),
        ("cult_leader", True),
        ("miller", True),
        ("godfather", False),
        ("cultist", False),
        ("witch", False),
        ("citizen", False),
    ],
)
def test_detective_learns_at_dawn_who_looks_suspicious(role, suspicious):
    s = Scene(f"{role} detective mafioso" + " cult_leader" * (role == "cultist"))
    assert not any(isinstance(event, Found) for event in s.act(s.detective, "check", 1))
    assert s.night().found(s.detective).suspicious is suspicious


def test_inspector_learns_a_group_that_holds_the_role():
    s = Scene("inspector consort")
    assert s.night(inspector=s.consort).found(s.inspector).roles == (
        "escort",
        "jailor",
        "consort",
        "kidnapper",
    )


@pytest.mark.parametrize("roles", GROUPS)
def test_each_group_has_three_or_four_roles_of_mixed_sides(roles):
    assert len(roles) in (3, 4)
    assert len({TOWN.role[role].faction.side for role in roles}) > 1


def test_lookout_learns_who_visited_the_target():
    s = Scene("lookout doctor mafioso")
    s.night(lookout=s.citizen, doctor=s.citizen, kill=s.citizen)
    assert s.found(s.lookout).players == (s.doctor, s.mafioso)


def test_tracker_learns_whom_the_target_visited():
    s = Scene("tracker mafioso")
    assert s.night(tracker=s.mafioso, kill=s.citizen).found(s.tracker).players == (s.citizen,)


@pytest.mark.parametrize("blocker", ["escort", "consort"])
def test_a_blocked_action_is_dropped_and_only_an_investigator_is_told(blocker):
    s = Scene(f"{blocker} detective doctor mafioso")
    s.night(detective=s.mafioso, **{blocker: s.detective})
    assert (s.found(s.detective), s.notices(s.detective)) == (None, ["no_result"])
    assert s.night(doctor=s.citizen, **{blocker: s.doctor}).notices(s.doctor) == []


@pytest.mark.parametrize("role", ["detective", "inspector", "lookout", "tracker", "consigliere"])
def test_an_investigator_cannot_tell_being_blocked_from_a_target_in_jail(role):
    def heard(**hindrance):
        return Scene(f"{role} escort jailor mafioso").night(**{role: 5}, **hindrance).heard_by(1)

    assert heard(escort=1) == heard(jailor=5)
    assert Notified(1, NO_RESULT) in heard(escort=1)


def test_blockers_cannot_be_blocked():
    s = Scene("escort consort doctor mafioso")
    assert s.night(escort=s.consort, consort=s.doctor, doctor=s.citizen, kill=s.citizen).dead == {s.citizen}


@pytest.mark.parametrize("captor", ["jailor", "kidnapper"])
def test_a_captor_names_a_prisoner_by_day_three_times(captor):
    s = Scene(f"{captor} mafioso doctor", citizens=7).night()
    for victim in (s.citizen, s.citizen2, s.citizen3):
        s.act(1, "jail", s.doctor)
        s.skip_day()
        assert s.notices(s.doctor) == ["jailed"]
        assert choices(s.game, s.doctor) == (Choice("sleep"),)
        s.night(kill=victim)
    with refused("no_uses_left"):
        s.act(1, "jail", s.doctor)


def test_on_night_one_the_jailor_chooses_as_it_opens_and_voids_the_prisoners_choice():
    s = Scene("jailor mafioso")
    s.act(s.mafioso, "kill", s.citizen)
    s.act(s.jailor, "jail", s.mafioso)
    with refused("final"):
        s.act(s.jailor, "jail", s.citizen)
    assert s.night().dead == set()
    s.skip_day()
    with refused("wrong_phase"):
        s.act(s.jailor, "jail", s.mafioso)


def test_vigilante_has_two_shots():
    s = Scene("vigilante mafioso mafioso mafioso")
    assert s.night(vigilante=s.mafioso).night(vigilante=s.mafioso2).dead == {s.mafioso, s.mafioso2}
    with refused("no_uses_left"):
        s.night(vigilante=s.mafioso3)


def test_vigilante_who_kills_a_townsperson_dies_too():
    s = Scene("vigilante mafioso")
    assert s.night(vigilante=s.citizen).dead == {s.vigilante, s.citizen}


def test_mayor_reveals_by_day_for_two_votes_and_a_mark():
    s = Scene("mayor mafioso", voting="open")
    with refused("wrong_phase"):
        s.act(s.mayor, "reveal")
    s.night().act(s.mayor, "vote", s.mafioso)
    assert public_view(s.game).tally[0].votes == 1
    s.act(s.mayor, "reveal")
    public = public_view(s.game)
    assert (public.tally[0].votes, public.seats[0].marks[0].mark) == (2, "🟢")


def test_masons_know_each_other_and_take_the_infiltrator_for_one():
    s = Scene("mason mason infiltrator mafioso")
    assert s.card(s.mason).mates == (Mate(s.mason2, "mason"), Mate(s.infiltrator, "mason"))


def test_infiltrator_sees_the_masons_and_the_family_does_not():
    s = Scene("mason infiltrator mafioso")
    assert s.card(s.infiltrator).mates == (Mate(s.mason, "mason"), Mate(s.mafioso, "mafioso"))
    assert s.card(s.mafioso).mates == (Mate(s.infiltrator, "infiltrator"),)


@pytest.mark.parametrize(
    ("family", "jailed", "carrier"),
    [
        ("framer godfather mafioso", "citizen", "mafioso"),
        ("framer godfather mafioso", "mafioso", "godfather"),
        ("framer godfather", "godfather", "framer"),
    ],
)
def test_the_first_of_mafioso_godfather_anyone_who_is_free_carries_out_the_kill(family, jailed, carrier):
    s = Scene(f"{family} jailor lookout")
    s.night(jailor=getattr(s, jailed), lookout=s.citizen2, kill=s.citizen2)
    assert s.found(s.lookout).players == (getattr(s, carrier),)


def test_the_carrier_of_the_kill_keeps_their_own_action_and_visits_both():
    s = Scene("consigliere tracker")
    s.night(consigliere=s.citizen, kill=s.citizen2, tracker=s.consigliere)
    assert (s.dead, s.found(s.consigliere).roles) == ({s.citizen2}, ("citizen",))
    assert s.found(s.tracker).players == (s.citizen2, s.citizen)


def test_a_blackmailer_who_carries_out_the_kill_still_silences():
    s = Scene("blackmailer")
    s.night(blackmailer=s.citizen, kill=s.citizen2)
    assert (s.dead, s.notices(s.citizen)) == ({s.citizen2}, ["silenced"])


def test_godfathers_vote_breaks_the_familys_tie():
    s = Scene("mafioso godfather")
    s.act(s.mafioso, "kill", s.citizen)
    s.act(s.godfather, "kill", s.citizen2)
    s.expire()
    assert (s.dead, s.game.nights[0].ties) == ({s.citizen2}, ())


def test_consigliere_learns_the_exact_role():
    s = Scene("consigliere mafioso miller")
    assert s.night(consigliere=s.miller).found(s.consigliere).roles == ("miller",)


def test_framer_makes_the_target_look_like_a_mafioso_tonight():
    s = Scene("framer mafioso detective inspector consigliere")
    s.night(framer=s.citizen, detective=s.citizen, inspector=s.citizen, consigliere=s.citizen)
    assert s.found(s.detective).suspicious
    assert "mafioso" in s.found(s.inspector).roles
    assert s.found(s.consigliere).roles == ("mafioso",)
    assert not s.night(detective=s.citizen).found(s.detective).suspicious


def test_blackmailers_target_is_silent_for_a_day_but_still_nominates():
    s = Scene("blackmailer mafioso")
    s.night(blackmailer=s.citizen)
    assert public_view(s.game)[s.citizen].marks[0].mark == "🤐"
    assert should_delete(s.game, s.citizen)
    with refused("silenced"):
        channel(s.game, s.citizen)
    s.act(s.citizen, "nominate", s.mafioso)
    assert channel(s.night().game, s.citizen).kind == "day"


def test_a_convert_loses_the_old_role_and_joins_the_cults_chat():
    s = Scene("cult_leader doctor")
    s.night(cult_leader=s.doctor)
    assert s.seen(RoleChanged)[0].card.mates == (Mate(s.cult_leader, "cult_leader"),)
    s.skip_day()
    assert choices(s.game, s.doctor) == (Choice("sleep"),)
    assert channel(s.game, s.doctor) == Channel("cult", (s.cult_leader,))


def test_cult_leader_does_not_convert_two_nights_running():
    s = Scene("cult_leader")
    s.night(cult_leader=s.citizen)
    with refused("not_tonight"):
        s.night(cult_leader=s.citizen2)
    assert s.night().night(cult_leader=s.citizen2).card(s.citizen2).role == "cultist"


@pytest.mark.parametrize("role", ["mafioso", "godfather", "mason", "serial_killer"])
def test_conversion_fails_on_mafia_masons_and_the_serial_killer(role):
    assert Scene(f"{role} cult_leader").night(cult_leader=1).card(1).role == role


def test_serial_killer_kills_each_night_and_survives_attacks():
    s = Scene("serial_killer mafioso vigilante")
    s.night(serial_killer=s.citizen, kill=s.serial_killer, vigilante=s.serial_killer)
    assert s.night(serial_killer=s.citizen2).dead == {s.citizen, s.citizen2}


@pytest.mark.parametrize("number", range(8))
def test_witch_gives_four_kinds_of_investigator_a_false_answer(number):
    s = Scene("witch detective inspector lookout consigliere tracker doctor mafioso", number=number)
    watchers = dict.fromkeys(
        ["witch", "detective", "inspector", "lookout", "consigliere", "tracker"], s.doctor
    )
    s.night(doctor=s.citizen, **watchers)
    assert s.found(s.detective).suspicious
    assert s.found(s.inspector).roles in [group for group in GROUPS if "doctor" not in group]
    assert s.found(s.consigliere).roles != ("doctor",)
    assert s.witch not in s.found(s.lookout).players
    assert s.found(s.tracker).players == (s.citizen,)


def test_witch_also_wins_if_the_town_loses():
    s = Scene("witch mafioso", citizens=2)
    assert (s.night(kill=s.citizen).winner, s.game.ending.co_winners) == ("mafia", (s.witch,))
    s = Scene("witch mafioso")
    s.lynch(s.mafioso)
    assert s.game.ending.co_winners == ()


def test_jester_also_wins_if_lynched():
    s = Scene("jester jester mafioso")
    s.night(kill=s.jester2).lynch(s.jester)
    assert not s.game.over
    s.lynch(s.mafioso)
    assert (s.winner, s.game.ending.co_winners) == ("town", (s.jester,))


def test_executioner_also_wins_if_the_target_is_lynched():
    s = Scene("executioner mafioso")
    s.aim(s.executioner, s.citizen)
    s.lynch(s.citizen)
    s.lynch(s.mafioso)
    assert (s.card(s.executioner).role, s.game.ending.co_winners) == ("executioner", (s.executioner,))


def test_executioner_becomes_a_jester_if_the_target_dies_otherwise():
    s = Scene("executioner mafioso")
    s.aim(s.executioner, s.citizen)
    assert [(e.player, e.card.role) for e in s.night(kill=s.citizen).seen(RoleChanged)] == [(1, "jester")]


def test_survivor_also_wins_if_alive_at_the_end():
    s = Scene("survivor survivor mafioso")
    s.night(kill=s.survivor2).lynch(s.mafioso)
    assert s.game.ending.co_winners == (s.survivor,)


def test_bulletproof_survives_one_attack():
    s = Scene("mafioso")
    s.attribute(s.citizen, "bulletproof")
    assert s.night(kill=s.citizen).notices(s.citizen) == ["vest_spent"]
    assert s.card(s.citizen).attributes == ()
    assert s.night(kill=s.citizen).dead == {s.citizen}


def test_lovers_know_each_other_and_die_together():
    s = Scene("mafioso")
    s.love(s.citizen, s.citizen2)
    assert s.card(s.citizen).bonds == (Status("lovers", s.citizen2),)
    s.lynch(s.citizen2)
    assert [(death.player, death.fate) for death in s.seen(Dusk)[0].deaths] == [
        (s.citizen2, Fate.LYNCHED),
        (s.citizen, Fate.HEARTBREAK),
    ]


def test_double_vote_counts_twice_in_a_verdict():
    s = Scene("mafioso").night()
    s.attribute(s.citizen, "double_vote")
    s.accuse(s.mafioso)
    s.act(s.citizen, "guilty")
    s.act(s.citizen2, "innocent")
    s.expire()
    assert s.dead == {s.mafioso}

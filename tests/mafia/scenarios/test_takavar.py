from collections import Counter

import pytest

from bot.mafia.engine.speech import channel
from bot.mafia.engine.views import moderator_view, seat_view
from bot.mafia.model.commands import Leave
from bot.mafia.model.refusals import Reason
from bot.mafia.model.ways import Mode
from bot.mafia.session.setups import setup
from tests.mafia.iranian_scenes import Evening
from tests.mafia.scenes import Lobby, refused

POWERS = "boss nato hostage_taker detective doctor commando guard gunner"


def table(alive=13, **options):
    s = Evening("takavar", POWERS, citizens=5, **options)
    for player in range(13, alive, -1):
        s.do(Leave(player))
    return s


@pytest.mark.parametrize(("size", "plain"), [(10, 0), (11, 0), (12, 1), (13, 1)])
def test_the_line_up(size, plain):
    expected = Counter(POWERS.split()) + Counter(mafioso=plain, citizen=size - 8 - plain)
    assert setup(Lobby(size, scenario="takavar").game).counts == expected


@pytest.mark.parametrize(("size", "nearest"), [(9, 10), (14, 13)])
def test_other_sizes_are_refused(size, nearest):
    assert setup(Lobby(size, scenario="takavar").game).fault.number == nearest


@pytest.mark.parametrize(
    ("alive", "needed"), [(4, 2), (5, 2), (6, 3), (7, 3), (8, 4), (10, 4), (11, 5), (13, 5)]
)
def test_the_defence_threshold_is_its_own(alive, needed):
    s = Evening("takavar", "boss", citizens=12, defence_votes="majority")
    for player in range(13, alive, -1):
        s.do(Leave(player))
    assert s.until("accusation").public.figures == {"needed": needed}


def test_it_has_no_cards_and_ends_in_chaos():
    s = Evening("takavar", "boss", citizens=9, cards=1)
    assert s.vote_out(2).kind == "night"
    for player in range(6, 11):
        s.do(Leave(player))
    assert s.night(boss=("kill", 3)).kind == "chaos"


def test_the_wake_order():
    s = table(mode=Mode.TABLE).until("night")
    assert [(call.called.id, call.abilities) for call in moderator_view(s.game).calls] == [("mafia", ())]
    calls = moderator_view(s.nightfall().game).calls
    assert (
        " ".join(call.called.id for call in calls)
        == "guard hostage_taker mafia detective commando doctor gunner"
    )
    assert calls[2].awake == (s.boss, s.nato)


def test_the_detective_sees_the_boss_as_town():
    s = table()
    assert not s.night(detective=("check", s.boss)).found(s.detective).suspicious
    assert s.night(detective=("check", s.nato)).found(s.detective).suspicious


@pytest.mark.parametrize(("role", "dies"), [("commando", True), ("gunner", False)])
def test_natos_one_guess_replaces_the_kill_and_passes_any_save(role, dies):
    s = table()
    s.night(
        boss=("guess", s.commando, role),
        nato=("kill", 9),
        doctor=("heal", s.commando),
        commando=("avenge", 2),
    )
    assert s.dead == ({s.commando} if dies else set())
    assert s.nightfall().abilities(s.boss) == {"kill"}


@pytest.mark.parametrize("role", ["guard", "citizen"])
def test_he_cannot_guess_the_guard_or_a_citizen(role):
    s = table().nightfall()
    with refused(Reason.NOT_IN_SCENARIO):
        s.act(s.nato, "guess", getattr(s, role), role)


def test_the_hostage_taker_knows_the_team_but_wakes_alone_until_he_is_the_last():
    s = table().nightfall()
    assert [mate.player for mate in s.card(s.hostage_taker).mates] == [s.boss, s.nato]
    assert (s.abilities(s.hostage_taker), channel(s.game, s.boss).listeners) == ({"block"}, (s.nato,))
    s.act(s.boss, "kill", s.citizen)
    assert (s.heard_by(s.hostage_taker), seat_view(s.game, s.hostage_taker).team_tally) == ([], None)
    with refused(Reason.NIGHT_SILENCE):
        channel(s.game, s.hostage_taker)
    s.vote_out(s.boss).vote_out(s.nato)
    assert s.citizen2 in s.night(hostage_taker=("kill", s.citizen2)).dead


def test_he_blocks_but_not_the_same_player_two_nights_running():
    s = table()
    s.night(hostage_taker=("block", s.detective), detective=("check", s.nato))
    assert (s.found(s.detective), s.notices(s.detective)) == (None, ["no_result"])
    s.nightfall()
    with refused("twice_running"):
        s.act(s.hostage_taker, "block", s.detective)


@pytest.mark.parametrize(
    ("warded", "works"), [("citizen detective", True), ("hostage_taker", True), ("citizen doctor", False)]
)
def test_the_guard_wards_two_from_the_block_and_choosing_the_hostage_taker_stops_him(warded, works):
    s = table()
    ward = ("ward", *(getattr(s, name) for name in warded.split()))
    s.night(guard=ward, hostage_taker=("block", s.detective), detective=("check", s.nato))
    assert bool(s.found(s.detective)) is works


@pytest.mark.parametrize(("alive", "two"), [(8, True), (7, False)])
def test_under_eight_alive_the_guard_and_the_doctor_have_one_target(alive, two):
    s = table(alive).nightfall()
    assert (s.may(s.guard, "ward", 4, 5), s.may(s.doctor, "heal", 4, 5)) == (two, two)
    assert (s.may(s.guard, "ward", 4), s.may(s.doctor, "heal", 4)) == (True, True)


def test_voted_out_the_guard_is_shown_and_stays_as_a_citizen():
    s = table()
    assert s.vote_out(s.guard).news("stands_down").roles == ("guard",)
    assert (s.dead, s.card(s.guard).role, s.abilities(s.guard)) == (set(), "citizen", set())
    assert s.vote_out(s.guard).dead == {s.guard}


def test_both_of_the_doctors_saves_work_and_he_may_be_one_of_them_twice():
    s = table()
    for victim in (s.doctor, s.citizen):
        assert s.night(boss=("kill", victim), doctor=("heal", s.doctor, s.citizen)).dead == set()
    s.nightfall()
    with refused("self_spent"):
        s.act(s.doctor, "heal", s.citizen, s.doctor)


@pytest.mark.parametrize(("target", "leaves"), [("boss", ""), ("nato", "nato"), ("citizen", "commando")])
def test_the_commando_fires_back_once(target, leaves):
    s = table()
    s.night(
        boss=("kill", s.commando),
        commando=("avenge", getattr(s, target)),
        doctor=("heal", s.commando, s.nato),
    )
    assert s.dead == {getattr(s, name) for name in leaves.split()}
    assert s.card(s.commando).uses == {"avenge": 0}


def test_he_names_his_target_beforehand_and_keeps_the_shot_if_he_is_not_shot_or_is_blocked():
    s = table()
    s.night(commando=("avenge", s.nato), boss=("kill", s.citizen))
    assert (s.dead, [deed.ability for deed in s.game.nights[-1].deeds]) == ({s.citizen}, ["kill"])
    s.night(commando=("avenge", s.nato), boss=("kill", s.commando), hostage_taker=("block", s.commando))
    assert (s.dead, s.card(s.commando).uses) == ({s.citizen, s.commando}, {"avenge": 1})


def test_at_a_table_he_is_asked_only_once_he_is_shot():
    s = table(mode=Mode.TABLE).nightfall()
    assert s.abilities(s.commando) == set()
    s.act(s.boss, "kill", s.commando)
    assert s.night(commando=("avenge", s.nato)).dead == {s.nato}


# Guns


def test_holders_cannot_tell_a_live_round_from_a_blank():
    s = table()
    s.night(gunner=("arm_live", s.citizen, s.citizen2))
    assert s.notices(s.citizen) == s.notices(s.citizen2) == ["armed"]
    assert s.card(s.citizen) == s.card(s.citizen2)
    assert s.abilities(s.citizen) == s.abilities(s.citizen2) == {"fire", "challenge"}


def test_a_blank_does_nothing_and_a_live_hit_puts_out_and_shows_the_side():
    s = table()
    s.night(gunner=("arm_live", s.citizen, s.citizen2))
    s.act(s.citizen2, "fire", s.boss)
    assert (s.dead, s.news("blank_round").others) == (set(), (s.boss,))
    s.act(s.citizen, "fire", s.boss)
    assert (s.dead, s.news("live_round").terms, s.kind) == ({s.boss}, ("roles.side.mafia",), "speech")
    assert "fire" not in s.abilities(s.citizen) | s.abilities(s.citizen2)


def test_blanks_are_free_and_the_live_round_comes_once_and_none_is_for_the_gunner():
    s = table()
    s.night(gunner=("arm", s.citizen)).night(gunner=("arm_live", s.citizen)).nightfall()
    assert s.abilities(s.gunner) == {"arm"}
    with refused(Reason.NOT_YOURSELF):
        s.act(s.gunner, "arm", s.gunner)
    with refused(Reason.BAD_VALUE):
        s.act(s.gunner, "arm", 1, 2, 3)


def test_a_gun_fires_only_the_next_day_before_the_vote():
    s = table()
    s.night(gunner=("arm_live", s.citizen)).until("accusation")
    with refused("vote_begun"):
        s.act(s.citizen, "fire", s.boss)
    assert "fire" not in s.night().abilities(s.citizen)
    s.night(gunner=("arm", s.citizen)).act(s.citizen, "fire", s.boss)
    assert s.dead == set()


def test_a_live_round_returns_if_its_holder_dies_that_night():
    s = table()
    s.night(gunner=("arm_live", s.citizen, s.citizen2), boss=("kill", s.citizen))
    s.act(s.citizen2, "fire", s.boss)
    assert (s.dead, s.card(s.gunner).uses) == ({s.citizen}, {"arm_live": 1})


def test_a_shot_can_end_the_game_or_a_speech():
    s = Evening("takavar", "boss gunner", citizens=8).night(gunner=("arm_live", 9))
    speaker = s.subject
    s.act(9, "fire", speaker)
    assert (s.kind, s.subject) == ("speech", speaker + 1)
    s = Evening("takavar", "boss gunner", citizens=8).night(gunner=("arm_live", 9))
    s.act(9, "fire", s.boss)
    assert s.winner == "town"


@pytest.mark.parametrize("options", [{}, {"speech_time": 0}, {"mode": Mode.TABLE}])
def test_a_shot_that_leaves_three_brings_chaos_and_no_vote(options):
    s = Evening("takavar", "boss gunner", citizens=8, **options)
    for player in range(5, 11):
        s.do(Leave(player))
    s.night(gunner=("arm_live", 3)).act(3, "fire", 4)
    if s.kind != "chaos":
        s.pass_phase()
    assert s.kind == "chaos"

"""Each role that the grand town adds, and where its rule meets another's."""

import pytest

from bot.mafia.engine.offers import choices
from bot.mafia.engine.speech import Channel, channel
from bot.mafia.engine.views import moderator_view, public_view, seat_view
from bot.mafia.model.commands import Leave, Proceed
from bot.mafia.model.events import Announced, Dawn, Dusk, RoleChanged, VerdictReached
from bot.mafia.model.ways import Mode
from tests.mafia.scenes import Scene, choice, refused


def scene(roles, citizens=7, **options):
    return Scene(roles, citizens, "grand", **options)


def news(s):
    return [event.news for event in s.seen(Announced)]


def evening(s):
    """On to the next night, with nothing chosen yet."""
    s.skip_day()
    return s


# Bus Driver


def test_what_is_aimed_at_either_of_a_swapped_pair_reaches_the_other():
    s = scene("bus_driver mafioso doctor lookout")
    s.act(s.bus_driver, "swap", s.citizen, s.citizen2)
    s.night(kill=s.citizen, lookout=s.citizen, doctor=s.citizen2)
    assert (s.dead, s.found(s.lookout).players) == ({s.citizen2}, (s.bus_driver, s.mafioso))


@pytest.mark.parametrize("role", ["detective", "inspector", "lookout", "tracker", "consigliere", "fool"])
def test_a_result_names_the_player_chosen_and_never_the_one_reached(role):
    s = scene(f"{role} bus_driver mafioso detective")
    s.act(s.bus_driver, "swap", s.citizen, s.citizen2)
    finding = s.night(**{role: s.citizen}).found(1)
    assert finding.target == s.citizen
    assert s.citizen2 not in finding.players


def test_a_swapped_check_tells_of_the_player_reached():
    s = scene("bus_driver mafioso detective")
    s.act(s.bus_driver, "swap", s.citizen, s.mafioso)
    assert s.night(detective=s.citizen).found(s.detective).suspicious


def test_a_block_is_not_moved():
    s = scene("bus_driver mafioso escort")
    s.act(s.bus_driver, "swap", s.mafioso, s.citizen)
    assert s.night(escort=s.mafioso, kill=s.citizen2).dead == set()


def test_a_jail_is_not_moved_and_a_swap_cannot_reach_into_it():
    s = scene("bus_driver mafioso jailor")
    s.act(s.jailor, "jail", s.citizen)
    s.act(s.bus_driver, "swap", s.citizen, s.citizen2)
    assert s.night(kill=s.citizen2).dead == {s.citizen2}


def test_two_drivers_on_one_seat_swap_one_after_the_other_by_seat():
    s = scene("bus_driver bus_driver mafioso vigilante")
    s.act(s.bus_driver2, "swap", s.citizen2, s.citizen3)
    s.act(s.bus_driver, "swap", s.citizen, s.citizen2)
    s.night(kill=s.citizen, vigilante=s.citizen2)
    reached = {deed.ability: deed.reached for deed in s.game.nights[-1].deeds}
    assert (reached["kill"], reached["shoot"]) == ((s.citizen3,), (s.citizen,))


def test_a_swap_onto_a_veteran_on_alert_kills_the_driver_and_whoever_it_brings():
    s = scene("bus_driver veteran mafioso mafioso doctor")
    s.act(s.veteran, "alert")
    s.act(s.bus_driver, "swap", s.citizen, s.veteran)
    assert s.night(kill=s.citizen, doctor=s.veteran).dead == {s.bus_driver, s.mafioso}


# Reviver


def test_a_reviver_brings_a_dead_townsperson_back_once():
    s = scene("reviver mafioso").night(kill=3).night(kill=4)
    assert (s.night(reviver=3).dead, s.seen(Dawn)[0].revived) == ({4}, (3,))
    assert public_view(s.game)[3].shown == "citizen"
    with refused("no_uses_left"):
        s.night(reviver=4)


def test_a_reviver_is_not_offered_a_known_enemy_and_wastes_the_use_on_a_hidden_one():
    shown, hidden = (scene("reviver mafioso mafioso", reveal=reveal).night(kill=4) for reveal in (1, 0))
    for s in (shown, hidden):
        s.lynch(s.mafioso)
    assert choice("revive", shown.mafioso) not in choices(shown.game, shown.reviver)
    hidden.night(reviver=hidden.mafioso)
    assert (hidden.dead, hidden.card(hidden.reviver).uses) == ({hidden.mafioso, 4}, {"revive": 0})


def test_a_blocked_reviver_keeps_the_use():
    s = scene("reviver consort").night(kill=3).night(reviver=3, consort=1)
    assert (s.dead, s.card(s.reviver).uses) == ({3}, {"revive": 1})


def test_where_a_reviver_was_dealt_the_dead_have_no_chat_and_no_prediction():
    s = scene("reviver mafioso").night(kill=3)
    assert choices(s.game, 3) == ()
    with refused("may_return"):
        channel(s.game, 3)


# Medium


def test_a_medium_shares_the_chat_of_the_dead_at_night_unnamed():
    s = scene("medium mafioso").night(kill=3).night(kill=4)
    assert channel(s.game, 3).listeners == (4,)
    assert channel(s.game, s.medium).kind == "day"
    evening(s)
    assert channel(s.game, 3) == Channel("dead", (s.medium, 4))
    assert channel(s.game, s.medium) == Channel("seance", (3, 4), unnamed=True)


def test_a_jailed_medium_hears_only_the_captor():
    s = scene("medium mafioso jailor").night(kill=4)
    s.act(s.jailor, "jail", s.medium)
    evening(s)
    assert (channel(s.game, 4).listeners, channel(s.game, s.medium).listeners) == ((), (s.jailor,))
    assert seat_view(s.game, s.medium).cell.trait == "jailed"


# Coroner


def autopsy(s, body):
    finding = s.night(coroner=body).found(s.coroner)
    return finding.roles, finding.other_role


def test_a_coroner_learns_the_true_role_and_the_killers():
    s = scene("coroner godfather framer miller", reveal=0)
    s.night(kill=s.miller, framer=s.miller)
    assert autopsy(s, s.miller) == (("miller",), "godfather")


def test_a_coroner_finds_the_killer_of_a_bodyguard_and_of_a_hunters_victim_and_none_for_the_lynched():
    s = scene("coroner serial_killer bodyguard hunter mafioso")
    s.night(serial_killer=s.citizen, bodyguard=s.citizen).lynch(s.hunter)
    s.act(s.hunter, "last_shot", s.citizen2)
    assert autopsy(s, s.bodyguard) == (("bodyguard",), "serial_killer")
    assert autopsy(s.night(kill=s.citizen3), s.citizen2) == (("citizen",), "hunter")
    assert autopsy(s, s.hunter) == (("hunter",), None)


def test_a_coroner_has_nothing_to_do_until_someone_is_dead():
    s = scene("coroner mafioso")
    assert choices(s.game, s.coroner) == (choice("sleep"),)


# Oracle


def test_the_oracles_death_shows_the_role_of_the_last_one_marked_even_that_night():
    s = scene("oracle godfather", reveal=0).night(oracle=3)
    assert news(s) == []
    s.night(oracle=s.godfather, kill=s.oracle)
    assert s.seen(Announced) == [Announced("prophecy", s.godfather, roles=("godfather",))]
    assert [seat.shown for seat in public_view(s.game).seats[:3]] == [None, "godfather", None]
    assert news(s.night()) == []


def test_a_mark_stands_until_the_next_and_shows_after_a_lynch():
    s = scene("oracle mafioso").night(oracle=2).night()
    s.lynch(s.oracle)
    assert public_view(s.game)[s.mafioso].shown == "mafioso"


def test_a_converted_oracle_shows_nothing():
    s = scene("oracle cult_leader mafioso").night(oracle=3, cult_leader=1)
    assert news(s.night(kill=s.oracle)) == []


# Witness


def peeking(number, **acts):
    s = scene("witness godfather mafioso escort", number=number)
    s.act(s.witness, "peek")
    return s.night(**acts)


def test_a_witness_learns_who_carried_out_the_kill():
    s = peeking(0, kill=5)
    assert s.found(s.witness).target == s.mafioso


@pytest.mark.parametrize("acts", [{}, {"kill": 5, "escort": 3}, {"kill": 5, "escort": 1}])
def test_a_witness_sees_nothing_with_no_kill_or_when_blocked(acts):
    s = peeking(0, **acts)
    assert (s.found(s.witness), s.notices(s.witness)) == (None, ["no_result"])


def test_the_mafia_alone_learn_who_peeked_one_time_in_three():
    caught = [s for number in range(150) if news(s := peeking(number, kill=5))]
    assert 35 <= len(caught) <= 65
    s = caught[0]
    (told,) = s.seen(Announced)
    assert told.player == s.witness
    assert [each.id for each in s.game.players if told in s.heard_by(each.id)] == [s.godfather, s.mafioso]


# Hunter


def test_a_hunter_killed_at_night_has_30_seconds_before_the_day_begins():
    s = scene("hunter mafioso").night(kill=1)
    assert (s.kind, s.game.phase.deadline - s.now) == ("last_shot", 30)
    with refused("not_your_ability"):
        s.act(s.citizen, "last_shot", s.mafioso)
    s.expire()
    assert (s.kind, s.game.phase.number, s.dead, news(s)) == ("nomination", 1, {s.hunter}, ["held_fire"])


def at_parity_but_for_the_shot():
    s = scene("hunter mafioso")
    for victim in range(3, 9):
        s.night(kill=victim)
    s.lynch(s.hunter)
    assert (s.kind, s.winner) == ("last_shot", None)
    return s


def test_the_win_is_checked_after_the_shot():
    s = at_parity_but_for_the_shot()
    s.act(s.hunter, "last_shot", s.mafioso)
    assert s.winner == "town"


def test_a_hunter_who_leaves_with_the_shot_unfired_holds_up_no_win():
    s = at_parity_but_for_the_shot()
    s.do(Leave(s.hunter))
    s.expire()
    assert s.winner == "mafia"


def test_a_departure_during_the_shot_decides_nothing():
    s = scene("hunter mafioso mafioso")
    for victim in range(4, 8):
        s.night(kill=victim)
    s.lynch(s.hunter)
    s.do(Leave(8))
    s.act(s.hunter, "last_shot", s.mafioso)
    assert (s.winner, s.kind) == (None, "night")


def test_a_hunter_who_leaves_has_no_shot():
    s = scene("hunter mafioso").night()
    s.do(Leave(s.hunter))
    assert s.kind == "nomination"


def test_hunters_and_lovers_chain():
    s = scene("hunter hunter mafioso mafioso")
    s.love(s.citizen, s.hunter2)
    s.night(kill=s.hunter)
    s.act(s.hunter, "last_shot", s.citizen)
    assert (s.kind, s.game.phase.subject) == ("last_shot", s.hunter2)
    s.act(s.hunter2, "last_shot", s.mafioso)
    assert (s.kind, s.dead) == ("nomination", {s.hunter, s.citizen, s.hunter2, s.mafioso})


def test_a_hunter_who_dies_in_a_trial_shoots_at_once_and_the_days_clock_waits():
    s = scene("hunter mafioso mafioso")
    s.love(s.citizen, s.hunter)
    s.night().accuse(s.mafioso)
    day_ends = s.game.phase.day_ends
    s.do(Leave(s.citizen))
    s.act(s.hunter, "last_shot", s.mafioso2)
    assert (s.kind, s.game.phase.subject, s.game.phase.day_ends) == ("verdict", s.mafioso, day_ends + 30)


def test_a_moderator_records_the_shot():
    s = scene("hunter mafioso", mode=Mode.TABLE).night().night(kill=1)
    s.decide("last_shot", s.mafioso)
    assert s.winner == "town"


# Veteran


def test_a_veteran_on_alert_survives_every_attack_and_kills_every_visitor():
    s = scene("veteran mafioso mafioso serial_killer bodyguard detective")
    s.act(s.veteran, "alert")
    s.night(kill=1, serial_killer=1, bodyguard=1, detective=1)
    assert s.dead == {s.mafioso, s.serial_killer, s.bodyguard, s.detective}
    assert {death.cause for death in s.game.nights[-1].deaths} == {"veteran"}


def test_a_veteran_has_two_alerts_and_is_mortal_without():
    s = scene("veteran mafioso")
    for _ in range(2):
        s.act(s.veteran, "alert")
        evening(s.night())
    with refused("no_uses_left"):
        s.act(s.veteran, "alert")
    assert s.night(kill=s.veteran).dead == {s.veteran}


def test_a_block_comes_before_the_alert_which_is_kept():
    s = scene("veteran escort mafioso")
    s.act(s.veteran, "alert")
    assert (s.night(escort=s.veteran).dead, s.card(s.veteran).uses) == (set(), {"alert": 2})


# Gunner


def armed(ability, **options):
    s = scene("gunner mafioso mafioso hunter", **options)
    s.act(s.gunner, ability, s.citizen)
    return s.night()


@pytest.mark.parametrize("voting", ["trial", "open", "runoff", "confirm"])
def test_a_live_round_kills_by_day_and_a_blank_does_not(voting):
    live, blank = armed("arm_live", voting=voting), armed("arm", voting=voting)
    assert seat_view(live.game, live.citizen) == seat_view(blank.game, blank.citizen)
    for s in (live, blank):
        s.act(s.citizen, "fire", s.mafioso)
    assert (live.dead, blank.dead, live.game[live.mafioso].killer) == ({live.mafioso}, set(), "citizen")


def test_no_gun_is_fired_during_a_trial():
    s = armed("arm_live")
    s.accuse(s.mafioso)
    with refused("vote_begun"):
        s.act(s.citizen, "fire", s.mafioso)


def test_a_hunter_who_is_shot_by_day_shoots_back_and_the_day_goes_on():
    s = armed("arm_live")
    s.act(s.citizen, "fire", s.hunter)
    s.act(s.hunter, "last_shot", s.citizen)
    assert (s.kind, s.game.phase.number, s.dead) == ("nomination", 1, {s.hunter, s.citizen})


# Judge


@pytest.mark.parametrize("voting", ["trial", "open"])
def test_a_judge_cancels_one_lynch_and_is_shown(voting):
    s = scene("judge mafioso mafioso", voting=voting, reveal=0)
    s.lynch(s.citizen)
    assert len(s.seen(VerdictReached)[0].tally[0].voters) == 9
    s.act(s.judge, "pardon")
    assert (s.dead, s.kind, public_view(s.game)[s.judge].shown) == (set(), "night", "judge")
    s.lynch(s.citizen)
    assert (s.dead, s.kind) == ({s.citizen}, "night")


def test_a_judge_may_cancel_their_own_lynch_but_only_in_the_pause():
    s = scene("judge mafioso").night()
    with refused("wrong_phase"):
        s.act(s.judge, "pardon")
    s.lynch(s.judge)
    s.act(s.judge, "pardon")
    assert s.dead == set()


def test_the_pause_is_the_same_with_no_judge_alive():
    def pause(victim):
        s = scene("judge mafioso", reveal=0).night(kill=victim)
        s.lynch(s.citizen2)
        kind = s.kind
        s.expire()
        return kind, s.now, s.seen(Dusk)

    assert pause(victim=1) == pause(victim=3)
    assert pause(victim=1)[:2] == ("appeal", 15)


@pytest.mark.parametrize(("setup", "kind"), [("open", "night"), ("closed", "appeal")])
def test_the_pause_is_left_out_only_where_everyone_knows_that_no_judge_was_dealt(setup, kind):
    s = scene("mafioso", setup=setup)
    s.lynch(s.citizen)
    assert s.kind == kind


@pytest.mark.parametrize("pardoned", [True, False])
def test_a_moderator_enters_the_pardon_or_proceeds(pardoned):
    s = scene("judge mafioso", mode=Mode.TABLE, voting="open").night()
    s.decide("vote", s.citizen)
    s.act(s.judge, "pardon") if pardoned else s.do(Proceed())
    assert (s.kind, s.citizen in s.dead) == ("night", not pardoned)


# Demagogue


def incited(roles="demagogue mafioso mafioso", kill=None, **options):
    s = scene(roles, **options)
    s.act(s.demagogue, "incite")
    return s.night(kill=kill)


@pytest.mark.parametrize("voting", ["trial", "open"])
def test_an_incited_day_has_two_lynches_and_no_more(voting):
    s = incited(voting=voting)
    assert s.seen(Announced) == [Announced("incited")]
    s.lynch(s.citizen)
    assert (s.game.phase.is_day, s.game.phase.deadline - s.now) == (True, 360)
    s.lynch(s.mafioso)
    assert (s.kind, s.game.phase.number, s.dead) == ("night", 2, {s.citizen, s.mafioso})
    with refused("no_uses_left"):
        s.act(s.demagogue, "incite")


def test_a_day_with_no_lynch_has_no_second_and_does_not_pass_it_on():
    s = evening(incited())
    assert s.kind == "night"
    s.lynch(s.citizen)
    assert s.kind == "night"


def test_the_second_lynch_outlives_the_demagogue_and_follows_a_hunters_shot():
    s = incited("demagogue mafioso mafioso hunter", kill=1)
    s.lynch(s.hunter)
    s.act(s.hunter, "last_shot", s.mafioso)
    s.lynch(s.mafioso2)
    assert (s.winner, s.game.phase.number) == ("town", 1)


# Fool


def test_a_fool_is_told_all_that_a_detective_is():
    s = scene("fool detective mafioso")
    fool, detective = seat_view(s.game, s.fool), seat_view(s.game, s.detective)
    assert fool.card == detective.card
    assert [offer.ability.id for offer in fool.offers] == [offer.ability.id for offer in detective.offers]
    s.night(kill=s.fool)
    assert public_view(s.game)[s.fool].obituary.role == "fool"


def test_the_roller_gives_a_fools_answers_in_a_detectives_words():
    def answers(role):
        nights = (scene("fool detective mafioso", number=number).night(**{role: 3}) for number in range(60))
        return [(found := s.found(getattr(s, role))).suspicious and found.wording for s in nights]

    assert set(answers("detective")) == {"suspicious"}
    assert 20 <= answers("fool").count("suspicious") <= 40


def test_a_moderator_wakes_the_fool_as_a_detective():
    s = scene("fool detective mafioso", mode=Mode.TABLE)
    calls = [(call.called.id, call.awake) for call in moderator_view(s.game).calls]
    assert calls == [("mafia", (s.mafioso,)), ("detective", (s.fool,)), ("detective", (s.detective,))]


# Baker


def test_the_town_loses_at_the_third_dusk_after_the_bakers_death():
    s = scene("baker mafioso hunter").night(kill=1)
    assert news(s) == ["baker_dead"]
    assert news(s.night()) == []
    assert (news(s.night()), s.winner) == (["last_bread"], None)
    s.skip_day()
    assert (s.winner, s.game.phase.number) == ("mafia", 3)


def test_a_lynch_at_the_third_dusk_still_wins():
    s = scene("baker mafioso").night(kill=1).night().night()
    s.lynch(s.mafioso)
    assert s.winner == "town"


def test_the_dusk_of_the_bakers_own_lynch_does_not_count():
    s = scene("baker mafioso")
    s.lynch(s.baker)
    evening(s.night(kill=3).night(kill=4).night(kill=5))
    assert (s.winner, s.game.phase.number) == ("mafia", 4)


def test_a_revived_baker_ends_the_countdown_and_a_second_death_begins_it_anew():
    s = scene("baker mafioso reviver").night(kill=1).night()
    assert news(s.night(reviver=s.baker)) == ["baker_back"]
    evening(s.night(kill=s.baker).night())
    assert s.winner is None
    evening(s.night())
    assert (s.winner, s.game.phase.number) == ("mafia", 6)


def test_when_the_town_has_starved_its_enemies_play_on():
    s = scene("baker mafioso mafioso serial_killer")
    evening(s.night(kill=1).night().night())
    assert (s.kind, [each.role for each in s.game.living]) == ("night", ["mafioso"] * 2 + ["serial_killer"])


# Traitor


def test_a_traitor_looks_innocent_and_is_a_stranger_to_the_mafia():
    s = scene("traitor mafioso detective")
    assert (s.card(s.mafioso).mates, s.card(s.traitor).mates) == ((), ())
    assert channel(s.game, s.mafioso).listeners == ()
    assert s.night(detective=s.traitor).found(s.detective).suspicious is False


def test_a_traitor_wins_with_the_mafia_even_dead():
    s = scene("traitor mafioso")
    for victim in (1, *range(3, 9)):
        s.night(kill=victim)
    assert (s.winner, s.game.ending.co_winners) == ("mafia", (s.traitor,))


def test_a_traitor_becomes_a_mafioso_when_the_last_one_dies_and_the_game_goes_on():
    s = scene("traitor mafioso godfather")
    s.lynch(s.mafioso)
    assert s.card(s.traitor).role == "traitor"
    s.lynch(s.godfather)
    assert [(event.player, event.card.role) for event in s.seen(RoleChanged)] == [(s.traitor, "mafioso")]
    assert s.citizen in s.night(kill=s.citizen).dead

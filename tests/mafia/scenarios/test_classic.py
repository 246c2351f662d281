"""The classic scenario, and the rules that always hold: votes, ties, clocks and removals."""

import pytest

from bot.mafia.engine.offers import chosen
from bot.mafia.engine.speech import recipients
from bot.mafia.engine.views import public_view, seat_view
from bot.mafia.model.commands import (
    Abort,
    Away,
    Departure,
    Extend,
    Grace,
    Leave,
    Remove,
    Restart,
    Shift,
    Timeout,
    Touch,
    Validate,
    Wish,
)
from bot.mafia.model.events import (
    Closed,
    Crowd,
    Dawn,
    DayEnd,
    Departed,
    Dusk,
    Extended,
    LastCall,
    MotionBacked,
    Overdue,
    TieBroken,
    WishGranted,
)
from bot.mafia.model.facts import Count, Obituary
from bot.mafia.model.state import Choice, Closure, Fate
from bot.mafia.session.timers import due, next_due
from bot.mafia.stepping import step
from tests.mafia.scenes import Scene, refused


def classic(roles="mafioso mafioso doctor detective", citizens=4, **options):
    return Scene(roles, citizens, scenario="classic", **options)


def test_night_comes_first_and_ends_only_when_everyone_has_answered():
    s = classic("mafioso", 5)
    s.act(s.mafioso, "kill", s.citizen)
    for citizen in (2, 3, 4, 5):
        s.act(citizen, "sleep")
    assert (s.kind, s.game.phase.number) == ("night", 1)
    s.act(6, "sleep")
    assert (s.kind, s.game.phase.number) == ("vote", 1)
    assert s.seen(Dawn) == [Dawn(1, (Obituary(s.citizen, Fate.KILLED, None),), (), None)]


def test_fast_night_does_not_wait_for_sleepers_or_count_them_absent():
    s = classic("mafioso", fast_night=1)
    s.expire()
    assert [player.missed for player in s.game.players] == [1, 0, 0, 0, 0]
    s.skip_day()
    s.wait(30)
    s.act(s.mafioso, "kill", s.citizen)
    assert s.dead == {s.citizen}


def test_the_doctor_may_change_their_mind_and_save_themselves():
    s = classic(show_mafia=1)
    s.act(s.doctor, "heal", s.citizen)
    s.night(doctor=s.doctor, kill=s.doctor)
    assert (s.dead, s.notices(s.doctor), s.seen(Dawn)[0].mafia_alive) == (set(), [], 2)


def test_the_detective_is_answered_at_once_and_only_once():
    s = classic()
    s.act(s.detective, "check", s.mafioso)
    assert s.found(s.detective).suspicious
    s.do(Leave(s.mafioso))
    for verb, target in (("check", s.citizen), ("sleep", None)):
        with refused("final"):
            s.act(s.detective, verb, target)
    assert s.night().found(s.detective) is None


def test_the_mafia_may_kill_one_of_their_own():
    s = classic()
    assert s.night(kill=s.mafioso2).dead == {s.mafioso2}


def test_a_split_family_holds_the_night_open_until_one_switches():
    s = classic()
    s.everyone("sleep")
    s.skip_day()
    s.act(s.mafioso, "kill", s.citizen)
    s.act(s.mafioso2, "kill", s.citizen2)
    for player in range(3, 9):
        s.act(player, "sleep")
    assert len(seat_view(s.game, s.mafioso).team_tally) == 2
    assert seat_view(s.game, s.doctor).team_tally is None
    s.act(s.mafioso, "kill", s.citizen2)
    assert s.dead == {s.citizen2}


def test_a_missing_vote_is_one_for_nobody_and_the_nights_tie_stays_secret():
    results = set()
    for number in range(8):
        s = classic(number=number)
        s.act(s.mafioso, "kill", s.citizen)
        s.expire()
        [tie] = s.game.nights[0].ties
        assert (tie.candidates, s.dead, s.seen(TieBroken)) == ((s.citizen, None), {tie.picked} - {None}, [])
        results.add(tie.picked)
    assert len(results) == 2


def test_a_tied_day_stays_open_and_the_roller_settles_it_in_public():
    s = classic("mafioso", 3).night()
    for voter, target in ((1, 3), (2, 3), (3, 2), (4, 2)):
        s.act(voter, "vote", target)
    assert s.kind == "vote"
    s.expire()
    tie = s.seen(TieBroken)[0].tie
    assert (tie.candidates, s.dead) == ((2, 3), {tie.candidates[tie.face - 1]})


def test_at_the_deadline_the_leader_goes_and_with_no_votes_nobody():
    s = classic().night()
    s.expire()
    assert s.seen(Dusk)[0].how is DayEnd.NOBODY
    s.night().act(s.doctor, "vote", s.citizen)
    s.expire()
    assert s.dead == {s.citizen}


@pytest.mark.parametrize(
    ("player", "verb", "target", "reason"),
    [
        (3, "vote", 3, "not_yourself"),
        (3, "vote", 5, "target_dead"),
        (3, "vote", 99, "no_such_player"),
        (5, "vote", 3, "dead"),
        (99, "vote", 3, "not_playing"),
        (3, "heal", 3, "wrong_phase"),
        (3, "kill", 4, "not_your_ability"),
        (3, "nominate", 4, "wrong_phase"),
        (5, "predict", "town", "not_in_scenario"),
    ],
)
def test_refusals_say_why(player, verb, target, reason):
    s = classic().night(kill=5)
    with refused(reason):
        s.act(player, verb, target)


def test_the_town_wins_when_no_mafia_are_left_and_its_dead_share_the_win():
    s = classic("mafioso", 4).night(kill=2)
    s.lynch(1)
    assert (s.winner, s.game.ending.winners) == ("town", (2, 3, 4, 5))
    with refused("game_over"):
        s.act(3, "sleep")


def test_the_mafia_win_on_equal_numbers_unless_mafia_state_is_set():
    assert classic("mafioso mafioso", 3).night(kill=3).winner == "mafia"
    s = classic("mafioso mafioso", 3, mafia_state=1)
    assert s.night(kill=3).night(kill=4).winner is None
    assert s.night(kill=5).winner == "mafia"


def test_three_nights_and_days_with_no_removal_are_a_draw():
    s = classic().night().night().night()
    assert s.winner is None
    s.skip_day()
    assert (s.winner, s.game.ending.winners) == ("draw", ())


def test_last_nights_victim_has_one_wish():
    s = classic().night(kill=5)
    with refused("no_wish"):
        s.do(Wish(6))
    assert s.do(Wish(5)) == [WishGranted(5)]
    with refused("no_wish"):
        s.do(Wish(5))
    s.night(kill=6).night()
    with refused("no_wish"):
        s.do(Wish(6))


def test_whoever_missed_two_phases_is_not_waited_for_until_they_act():
    s = classic("mafioso", 4)

    def all_but_the_last(verb):
        for player in range(1, 5):
            s.act(player, verb)

    for verb in ("sleep", "vote"):
        all_but_the_last(verb)
        s.expire()
    all_but_the_last("sleep")
    assert s.kind == "vote"
    assert 5 in public_view(s.game).yet_to_vote
    s.act(5, "vote")
    all_but_the_last("vote")
    all_but_the_last("sleep")
    assert s.kind == "night"


def test_a_removal_clears_the_players_vote_and_the_votes_on_them():
    s = classic().night()
    for voter, target in ((5, 1), (6, 5), (7, 2)):
        s.act(voter, "vote", target)
    s.do(Remove(5))
    assert public_view(s.game).tally == (Count(Choice("vote", (2,)), (7,), 1),)
    assert 5 not in recipients(s.game, Crowd.EVERYONE)


def test_a_secret_choice_whose_target_leaves_is_asked_for_again():
    s = classic()
    s.act(s.doctor, "heal", s.citizen)
    s.do(Leave(s.citizen))
    assert (s.notices(s.doctor), chosen(s.game, s.doctor)) == (["choice_cleared"], ())


def test_a_departure_can_end_the_phase_or_the_game():
    s = classic("mafioso", 5)
    for player in range(1, 6):
        s.act(player, "sleep")
    s.do(Leave(6))
    assert s.kind == "vote"
    s.do(Leave(1))
    assert (s.winner, s.game.ending.winners) == ("town", (2, 3, 4, 5))


def test_after_the_deal_validate_and_restart_take_a_majority_of_the_living_people():
    s = classic("mafioso", 5).night(kill=6)
    with refused("dead"):
        s.do(Validate(6, 5))
    for voter in (1, 1, 2):
        s.do(Validate(voter, 5))
    assert (s.events[-1], s.dead) == (MotionBacked(2, 5, 2, 3), {6})
    s.do(Validate(3, 5))
    assert s.seen(Departed)[0].reason is Departure.VALIDATED
    for voter in (2, 3, 4):
        s.do(Restart(voter))
    assert s.game.closure is Closure.RESTARTED


def test_an_admin_needs_no_vote_and_no_seat():
    s = classic()
    s.do(Validate(None, 5, admin=True))
    assert s.dead == {5}
    assert s.do(Restart(77, admin=True)) == [Closed(Closure.RESTARTED, s.game.players)]


def test_the_host_extends_twice_a_phase():
    s = classic()
    with refused("not_host"):
        s.do(Extend(2))
    assert s.do(Extend(1)) + s.do(Extend(1)) == [Extended(240), Extended(300)]
    with refused("no_more_extensions"):
        s.do(Extend(1))
    s.night().do(Extend(1))


def test_without_auto_timeout_an_overdue_phase_waits():
    s = classic(auto_timeout=0)
    s.wait(100)
    with refused("time_left") as caught:
        s.do(Timeout())
    assert caught.value.number == 80
    s.wait(500)
    assert (s.kind, s.seen(Overdue)) == ("night", [Overdue()])
    s.do(Timeout())
    assert s.kind == "vote"


def test_a_late_or_early_tick_does_nothing():
    s = classic()
    tick = due(s.game, 180)
    assert (due(s.game, 179), s.do(tick)) == (None, [])
    s.night()
    assert step(s.game, tick, 1000) == (s.game, [])


def test_the_last_minute_of_a_day_is_called_once():
    s = classic("mafioso", 3).night()
    s.act(2, "vote", 1)
    s.wait(299)
    assert s.seen(LastCall) == []
    s.wait(60)
    assert s.seen(LastCall) == [LastCall((1, 3, 4))]


def test_a_game_lapses_after_half_an_hour_with_no_input():
    s = classic(auto_timeout=0)
    s.wait(1000)
    s.do(Touch())
    s.wait(1799)
    s.do(Grace(s.now))
    assert not s.game.over
    s.wait(1)
    assert s.game.closure is Closure.LAPSED


def test_grace_pushes_every_clock_and_shortens_none():
    s = Scene("mafioso")
    s.do(Away(2))
    s.do(Grace(100))
    assert (s.game.phase.deadline, next_due(s.game)) == (180, 100)
    s.do(Grace(5000))
    assert next_due(s.game) == 5000


def test_a_shift_moves_every_clock():
    def trial(start):
        s = Scene("mafioso")
        s.now = start
        s.do(Shift(start))
        s.night().do(Away(2))
        s.everyone("nominate", 1)
        return s

    late = trial(1000)
    late.do(Shift(-1000))
    assert late.game == trial(0).game


def test_an_abort_closes_the_game():
    s = classic()
    s.do(Abort(Closure.CHAT_LOST))
    assert (s.game.over, s.game.ending, next_due(s.game)) == (True, None, None)

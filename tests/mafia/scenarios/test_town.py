"""Trials, runoffs, the ways to win, predictions and coming back."""

import pytest

from bot.mafia.engine.offers import choices
from bot.mafia.engine.speech import channel
from bot.mafia.model.commands import Away, Back, Departure, Extend, Grace, Leave
from bot.mafia.model.events import DayEnd, Departed, Dusk, Seat
from bot.mafia.model.state import Death, Fate
from tests.mafia.scenes import Scene, choice, refused


@pytest.mark.parametrize(("living", "needed"), [(4, 2), (6, 2), (7, 3), (10, 4)])
def test_a_nomination_stands_with_a_third_of_the_living_and_at_least_two(living, needed):
    s = Scene("mafioso", living - 1).night()
    for voter in range(2, 2 + needed):
        assert s.kind == "nomination"
        s.act(voter, "nominate", 1)
    assert (s.kind, s.game.phase.subject, s.game.phase.deadline) == ("defence", 1, 30)


def test_a_mayor_alone_cannot_put_anyone_on_trial_and_a_nomination_can_be_withdrawn():
    s = Scene("mayor mafioso", 2).night()
    s.act(s.mayor, "reveal")
    s.act(s.mayor, "nominate", s.mafioso)
    s.act(s.mayor, "nominate")
    s.act(s.citizen, "nominate", s.mafioso)
    assert s.kind == "nomination"


def test_a_tied_verdict_resumes_the_day_and_nobody_is_tried_twice():
    s = Scene("mafioso").night()
    s.accuse(1)
    with refused("on_trial"):
        s.act(1, "innocent")
    s.act(2, "guilty")
    s.act(3, "innocent")
    s.expire()
    assert (s.kind, s.game.phase.deadline, s.dead) == ("nomination", 360, set())
    with refused("already_tried"):
        s.act(2, "nominate", 1)


@pytest.mark.parametrize("opens_at", [340, 310])
def test_if_the_day_ends_during_a_trial_night_falls_with_no_verdict(opens_at):
    s = Scene("mafioso").night()
    s.wait(opens_at)
    s.everyone("nominate", 1)
    s.wait(359 - opens_at)
    if s.kind == "verdict":
        s.act(2, "guilty")
    s.wait(1)
    assert (s.kind, s.dead, s.seen(Dusk)[0].how) == ("night", set(), DayEnd.TRIAL_CUT_SHORT)


def test_a_trial_that_had_time_to_finish_still_has_after_an_outage():
    s = Scene("mafioso mafioso").night()
    s.accuse(1)
    s.act(3, "guilty")
    s.do(Grace(1000))
    s.wait(1000)
    assert s.dead == {1}


def test_the_day_resumes_if_the_accused_leaves():
    s = Scene("mafioso").night()
    s.accuse(2)
    s.do(Leave(2))
    assert (s.kind, s.game.phase.subject) == ("nomination", None)


def test_a_day_has_two_extensions_however_many_trials_it_holds():
    s = Scene("mafioso").night()
    s.do(Extend(1))
    s.accuse(2)
    s.do(Extend(1))
    s.everyone("innocent")
    assert s.game.phase.deadline == 480
    with refused("no_more_extensions"):
        s.do(Extend(1))


def test_a_day_that_runs_out_with_no_nomination_is_a_missed_phase():
    s = Scene("mafioso", 4)
    for player in range(1, 5):
        s.act(player, "sleep")
    s.expire()
    s.expire()
    for player in range(1, 5):
        assert s.kind == "night"
        s.act(player, "sleep")
    assert s.kind == "nomination"


@pytest.mark.parametrize(("voting", "verb"), [("trial", "nominate"), ("runoff", "vote")])
def test_a_day_of_several_votes_is_missed_only_once(voting, verb):
    s = Scene("mafioso", 5, voting=voting).night()
    for voter in (3, 4):
        s.act(voter, verb, 2)
    while s.game.phase.is_day:
        s.expire()
    for player in range(1, 6):
        s.act(player, "sleep")
    assert (s.kind, s.game[6].missed) == ("night", 1)


def test_a_majority_skips_the_day():
    s = Scene("mafioso").night()
    for voter in range(1, 5):
        assert s.game.phase.is_day
        s.act(voter, "skip")
    assert s.seen(Dusk)[0].how is DayEnd.SKIPPED


@pytest.mark.parametrize("scenario", ["classic", "town"])
def test_in_a_runoff_the_top_two_and_ties_defend_in_turn(scenario):
    s = Scene("mafioso", 7, scenario, voting="runoff").night()
    for voter, target in enumerate((2, 3, 2, 2, 3, 4, 4, 5), 1):
        s.act(voter, "vote", target)
    for finalist in (2, 3, 4):
        assert (s.kind, s.game.phase.subject) == ("defence", finalist)
        s.expire()
    assert s.game.phase.reminded
    with refused("bad_target"):
        s.act(1, "vote", 5)
    s.act(4, "vote", 3)
    s.everyone("vote", 4)
    assert s.dead == {4}


def test_a_runoff_with_no_votes_lynches_nobody():
    s = Scene("mafioso", voting="runoff").night()
    s.expire()
    assert (s.kind, s.dead) == ("night", set())


def test_the_intro_is_a_short_day_with_no_vote():
    s = Scene("mafioso", intro=1)
    assert (s.kind, choices(s.game, 1), channel(s.game, 1).kind) == (
        "intro",
        (),
        "day",
    )
    s.wait(60)
    assert (s.kind, s.game.phase.number) == ("night", 1)


@pytest.mark.parametrize(
    ("left", "mafia_state", "winner"),
    [
        ("citizen jester survivor", 0, "town"),
        ("mafioso jester survivor", 0, "mafia"),
        ("serial_killer witch witch", 0, "serial_killer"),
        ("jester survivor", 0, "draw"),
        ("mafioso mafioso citizen cult_leader jester", 0, "mafia"),
        ("mafioso citizen cult_leader", 0, None),
        ("mafioso mafioso serial_killer", 0, None),
        ("cult_leader cultist citizen", 0, "cult"),
        ("cult_leader cultist citizen jester", 0, None),
        ("cult_leader cultist serial_killer", 0, None),
        ("serial_killer mafioso", 0, "serial_killer"),
        ("mafioso cult_leader", 0, "mafia"),
        ("cult_leader citizen", 0, "cult"),
        ("mafioso cult_leader", 1, None),
        ("mafioso jester", 1, None),
        ("mafioso serial_killer", 1, "serial_killer"),
        ("mafioso", 1, "mafia"),
    ],
)
def test_who_wins(left, mafia_state, winner):
    s = Scene(f"{left} godfather", 12, mafia_state=mafia_state)
    for player in s.game.players[len(left.split()) + 1 :]:
        s.give(player.id, death=Death(player.id, "mafia", Fate.KILLED, 1, True))
    s.do(Leave(s.godfather))
    assert s.winner == winner


def test_the_win_is_checked_only_after_the_whole_night():
    s = Scene("mafioso vigilante survivor", 1)
    s.love(s.mafioso, s.citizen)
    assert s.night(vigilante=s.mafioso, kill=s.vigilante).winner == "draw"


@pytest.mark.parametrize(
    ("roles", "citizens", "winner"), [("mafioso", 5, "town"), ("mafioso mafioso serial_killer", 2, "draw")]
)
def test_after_three_quiet_nights_the_largest_side_wins(roles, citizens, winner):
    s = Scene(roles, citizens)
    assert s.night().night().winner is None
    assert s.night().winner == winner


def test_a_conversion_or_a_lynch_restarts_the_count_of_quiet_nights():
    s = Scene("cult_leader", 7).night().night()
    s.night(cult_leader=2).night().night().lynch(3)
    assert s.night().night().winner is None
    assert s.night().winner == "town"


def test_the_dead_predict_once_and_the_ending_shows_who_was_right():
    s = Scene("mafioso", 6).night(kill=2).night(kill=3)
    assert choices(s.game, 2) == (choice("predict", "town"), choice("predict", "mafia"))
    assert s.act(2, "predict", "town")[0].audience == Seat(2)
    s.act(3, "predict", "mafia")
    with refused("final"):
        s.act(3, "predict", "town")
    s.lynch(1)
    assert s.game.ending.seers == (2,)


def test_a_player_who_goes_away_has_a_minute_and_is_removed_with_their_action():
    s = Scene("vigilante mafioso")
    s.act(s.vigilante, "shoot", s.mafioso)
    s.do(Away(s.vigilante))
    s.do(Away(s.citizen))
    s.wait(59)
    s.do(Back(s.citizen))
    s.wait(1)
    assert s.seen(Departed)[0].reason is Departure.AWAY
    assert s.night().dead == {s.vigilante}

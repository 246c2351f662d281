"""Roles that are declared outside the engine meet its own as their rules say."""

import pytest

from bot.mafia.engine.speech import Channel, channel
from bot.mafia.engine.views import seat_view
from bot.mafia.model.events import Dawn
from tests.mafia.scenes import Scene, refused

pytestmark = pytest.mark.usefixtures("depot")


def scene(roles, citizens=5, **options):
    return Scene(roles, citizens, "depot", **options)


def test_a_swap_moves_what_is_aimed_at_either_player():
    s = scene("bus_driver mafioso doctor lookout")
    s.act(s.bus_driver, "swap", s.citizen, s.citizen2)
    s.night(kill=s.citizen, lookout=s.citizen, doctor=s.citizen2)
    assert (s.dead, s.found(s.lookout).players) == ({s.citizen2}, (s.bus_driver, s.mafioso))


def test_a_result_names_the_player_chosen_and_never_the_one_reached():
    s = scene("bus_driver mafioso detective")
    s.act(s.bus_driver, "swap", s.citizen, s.mafioso)
    finding = s.night(detective=s.citizen).found(s.detective)
    assert (finding.target, finding.suspicious) == (s.citizen, True)


def test_a_block_is_not_moved_and_a_blocked_driver_moves_nothing():
    s = scene("bus_driver mafioso escort")
    s.act(s.bus_driver, "swap", s.bus_driver, s.citizen)
    assert s.night(escort=s.bus_driver, kill=s.citizen).dead == {s.citizen}


@pytest.mark.parametrize(
    ("targets", "reason"), [((3,), "bad_value"), ((3, 3), "bad_target"), ((3, "doctor"), "no_such_player")]
)
def test_a_swap_takes_two_different_players(targets, reason):
    with refused(reason):
        scene("bus_driver mafioso").act(1, "swap", *targets)


def test_a_reviver_brings_one_of_the_dead_back_once():
    s = scene("reviver mafioso").night(kill=3).night(kill=4)
    s.skip_day()
    with refused("bad_target"):
        s.act(s.reviver, "revive", 5)
    assert (s.night(reviver=3).dead, s.seen(Dawn)[0].revived) == ({4}, (3,))
    s.act(3, "vote", s.mafioso)
    with refused("no_uses_left"):
        s.night(reviver=4)


def test_abilities_in_one_slot_are_either_or():
    s = scene("assassin doctor")
    s.act(s.assassin, "stab", s.citizen)
    s.act(s.assassin, "guess", s.doctor, "doctor")
    assert (s.night(doctor=s.doctor).dead, s.card(s.assassin).uses) == ({s.doctor}, {"stab": 1})


def test_the_win_waits_for_a_phase_that_a_death_has_pushed():
    s = scene("hunter mafioso", 4).night(kill=3).night(kill=4).night(kill=5)
    s.lynch(s.hunter)
    assert (s.kind, s.winner) == ("last_shot", None)
    s.act(s.hunter, "last_shot", s.mafioso)
    assert s.winner == "town"


def test_the_day_follows_a_phase_that_was_pushed_at_dawn():
    s = scene("hunter mafioso").night(kill=1)
    s.expire()
    assert (s.kind, s.game.phase.number, s.dead) == ("vote", 1, {s.hunter})


def test_each_team_has_its_own_chat_vote_and_kill():
    s = scene("mafioso mafioso rival rival")
    s.act(s.rival, "kill", s.mafioso)
    assert (s.heard_by(s.mafioso), seat_view(s.game, s.mafioso).team_tally) == ([], ())
    assert channel(s.game, s.rival) == Channel("rivals", (s.rival2,))
    s.act(s.rival2, "kill", s.mafioso)
    for mafioso in (s.mafioso, s.mafioso2):
        s.act(mafioso, "kill", s.rival)
    s.expire()
    assert s.dead == {s.mafioso, s.rival}

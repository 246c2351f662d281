"""Face to face."""

import pytest

from bot.mafia import Counted, EnterDeal, Lineup, replay_proof
from bot.mafia.engine.views import moderator_view
from bot.mafia.model.commands import Proceed
from bot.mafia.model.events import Crowd, NightReported, Notice, Notified
from bot.mafia.model.ways import Mode
from bot.mafia.session.timers import next_due
from tests.mafia.scenes import TOWN, Lobby, Scene, refused


def table(roles, **options):
    return Scene(roles, mode=Mode.TABLE, **options)


def calls(scene):
    return [
        (call.called.id, call.awake, [ability.id for ability in call.abilities], call.actor)
        for call in moderator_view(scene.game).calls
    ]


def called(scene):
    return [call[0] for call in calls(scene)]


def test_captors_wake_first_then_the_teams_then_the_rest():
    s = table("detective doctor cult_leader framer mafioso mason infiltrator kidnapper jailor")
    assert called(s) == ["jailor", "masons", "mafia", "cult", "doctor", "detective"]
    assert calls(s)[1] == ("masons", (s.mason, s.infiltrator), [], None)
    s.night().skip_day()
    assert called(s) == ["jailor", "kidnapper", "mafia", "framer", "cult", "doctor", "detective"]


@pytest.mark.parametrize(
    "role", [role.id for role in TOWN.roles if any(each.stage for each in role.abilities)]
)
def test_every_night_ability_is_called(role):
    s = table(f"{role} mafioso").night()
    s.skip_day()
    assert ([TOWN.role[role].abilities[0].id], 1) in [call[2:] for call in calls(s)]


def test_dead_roles_are_still_called():
    s = table("doctor mafioso").night().night(kill=1)
    s.skip_day()
    assert calls(s)[-1] == ("doctor", (), ["heal"], None)


def test_on_night_one_the_mafia_only_meet_and_the_detective_may_be_set_to_wait():
    s = table("mafioso detective", first_check=0)
    assert calls(s) == [("mafia", (1,), [], None)]
    for player, verb in ((1, "kill"), (2, "check")):
        with refused("not_tonight"):
            s.act(player, verb, 3)


def test_one_entry_stands_for_the_family_and_only_the_moderator_ends_the_night():
    s = table("mafioso mafioso godfather").night()
    s.skip_day()
    s.act(1, "kill", 4)
    for player in range(4, 9):
        s.act(player, "sleep")
    s.wait(11 * 3600)
    assert s.kind == "night"
    s.do(Proceed())
    assert (s.dead, s.seen(NightReported)[-1].audience) == ({4}, Crowd.MODERATOR)


@pytest.mark.parametrize("scenario", ["classic", "town"])
def test_investigators_are_signalled_before_dawn_even_if_they_are_to_die(scenario):
    s = table("mafioso detective", scenario=scenario).night()
    s.skip_day()
    s.act(1, "kill", 2)
    s.act(2, "check", 1)
    [found] = moderator_view(s.game).signals
    assert (found.player, found.finding.target, found.finding.suspicious) == (2, 1, True)
    assert s.dead == set()


def test_a_prisoner_is_woken_as_usual_and_told_before_dawn():
    s = table("jailor vigilante mafioso")
    s.act(s.jailor, "jail", s.vigilante)
    s.act(s.vigilante, "shoot", s.mafioso)
    assert moderator_view(s.game).signals == (
        Notified(s.jailor, Notice("captured", signalled=False), s.vigilante),
        Notified(s.vigilante, Notice("was_jailed")),
    )
    assert s.night().dead == set()


def test_the_moderator_records_trials_and_lynches():
    s = table("mafioso mafioso").night()
    with refused("wrong_mode"):
        s.act(3, "nominate", 1)
    s.decide("nominate", 1)
    s.decide("innocent")
    with refused("already_tried"):
        s.decide("nominate", 1)
    s.decide("nominate", 2)
    s.decide("guilty")
    s.night().decide("nominate", 1)
    s.decide("guilty")
    assert s.winner == "town"


def test_quiet_nights_end_nothing_and_a_table_is_kept_for_twelve_hours():
    s = table("mafioso").night().night().night().night()
    assert next_due(s.game) == 12 * 3600


def test_the_speaking_order_is_rolled_once():
    s = table("mafioso", intro=1)
    order = list(moderator_view(s.game).speakers)
    assert sorted(order) == [1, 2, 3, 4, 5, 6] != list(order)
    assert list(moderator_view(s.game).speakers) == order


def test_a_moderators_commands_work_nowhere_else():
    with refused("wrong_mode"):
        Scene("mafioso").do(Proceed())
    with refused("wrong_mode"):
        Lobby(4).do(EnterDeal(1, ("mafioso", *["citizen"] * 3)))


def test_a_closed_setup_is_called_alike_whatever_was_dealt():
    few, many = (table(roles, setup="closed") for roles in ("mafioso", "tracker framer mafioso jailor"))
    for s in (few, many):
        s.night().skip_day()
    assert called(few) == called(many) == [each.id for each in TOWN.wake_order if each.id != "masons"]
    assert [call.called.id for call in moderator_view(few.game).calls if not call.decoy] == ["mafia"]


def test_a_side_that_is_announced_as_absent_is_not_called():
    assert {"doctor", "mafia", "cult"} & {*called(table("mafioso", setup="semi"))} == {"doctor", "mafia"}


def test_whoever_has_taken_a_role_over_answers_its_call():
    s = table("doctor mafioso")
    s.give(1, role="citizen")
    s.give(5, role="doctor")
    assert calls(s)[-1] == ("doctor", (5,), ["heal"], 5)


@pytest.mark.parametrize(
    ("voting", "counts", "dead"),
    [
        ("open", [(0, 0, 3, 2, 0, 0, 0, 1)], {3}),
        ("open", [(0, 0, 2, 0, 0, 0, 0, 3)], set()),
        ("open", [(0,) * 8], set()),
        ("trial", [(0, 0, 2, 2, 0, 0, 0)], set()),
        ("trial", [(0, 0, 3, 2, 0, 0, 0), (3, 2)], {3}),
        ("trial", [(0, 0, 3, 2, 0, 0, 0), (3, 3), (0,) * 6], set()),
        ("runoff", [(0, 0, 3, 2, 1, 0, 0, 0), (3, 4, 0)], {4}),
    ],
)
def test_hands_are_counted_by_the_rules_of_the_vote(voting, counts, dead):
    s = table("mafioso mafioso", voting=voting).night()
    for votes in counts:
        s.do(Counted(votes))
    assert (s.kind, s.dead) == ("night", dead)


@pytest.mark.parametrize("votes", [(1, 1), (4, 3, 0, 0, 0, 0, 0), (-1, 0, 0, 0, 0, 0, 0)])
def test_a_count_that_cannot_be_is_refused(votes):
    with refused("bad_value"):
        table("mafioso", voting="open").night().do(Counted(votes))


def test_real_cards_are_entered_by_seat_and_the_proof_says_so():
    roles = ("citizen", "doctor", "citizen", "mafioso")
    lobby = Lobby(4, Mode.TABLE, lineup=Lineup(("doctor", "mafioso")))
    with refused("bad_value"):
        lobby.do(EnterDeal(None, ("doctor", *roles[1:])))
    lobby.do(EnterDeal(None, roles))
    lobby.do(Proceed())
    lobby.do(Counted((0, 0, 0, 3, 0)))
    replay = replay_proof(lobby.game.ending.proof)
    assert (replay.by_hand, tuple(seat.role for seat in replay.seats)) == (True, roles)

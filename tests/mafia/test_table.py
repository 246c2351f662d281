"""Face to face."""

import pytest

from bot.mafia.commands import Accuse, Lynch, Proceed, RecordVerdict
from bot.mafia.events import Captured, Crowd, Found, NightReported, Notice, Notified
from bot.mafia.options import Mode
from bot.mafia.roles import ROLES, Role, Verb, Winner
from bot.mafia.schedule import next_due
from bot.mafia.state import Finding, PhaseKind
from bot.mafia.table import Call, signals, speaking_order, wake_order
from tests.mafia.scenes import Scene, refused


def table(roles, **options):
    return Scene(roles, mode=Mode.TABLE, **options)


def called(scene):
    return [call.role for call in wake_order(scene.game)]


def test_captors_wake_first_then_the_teams_then_the_rest():
    s = table("detective doctor cult_leader framer mafioso mason infiltrator kidnapper jailor")
    assert called(s) == ["jailor", "mason", "mafioso", "cultist", "doctor", "detective"]
    assert wake_order(s.game)[1] == Call(Role.MASON, True, (s.mason, s.infiltrator), None, None)
    s.night().skip_day()
    assert called(s) == ["jailor", "kidnapper", "mafioso", "framer", "cultist", "doctor", "detective"]


@pytest.mark.parametrize(
    "role", [role for role, spec in ROLES.items() if spec.verb not in (None, Verb.REVEAL)]
)
def test_every_night_ability_is_called(role):
    s = table(f"{role} mafioso").night()
    s.skip_day()
    assert (ROLES[role].verb, 1) in [(call.verb, call.actor) for call in wake_order(s.game)]


def test_dead_roles_are_still_called():
    s = table("doctor mafioso").night().night(kill=1)
    s.skip_day()
    assert wake_order(s.game)[-1] == Call(Role.DOCTOR, False, (), Verb.HEAL, None)


def test_on_night_one_the_mafia_only_meet_and_the_detective_may_be_set_to_wait():
    s = table("mafioso detective", first_check=0)
    assert wake_order(s.game) == (Call(Role.MAFIOSO, True, (1,), None, None),)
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
    assert s.kind is PhaseKind.NIGHT
    s.do(Proceed())
    assert (s.dead, s.seen(NightReported)[-1].audience) == ({4}, Crowd.MODERATOR)


@pytest.mark.parametrize("scenario", ["classic", "town"])
def test_investigators_are_signalled_before_dawn_even_if_they_are_to_die(scenario):
    s = table("mafioso detective", scenario=scenario).night()
    s.skip_day()
    s.act(1, "kill", 2)
    s.act(2, "check", 1)
    assert signals(s.game) == (Found(2, Finding(2, Verb.CHECK, 1, suspicious=True)),)
    assert s.dead == set()


def test_a_prisoner_is_woken_as_usual_and_told_before_dawn():
    s = table("jailor vigilante mafioso")
    s.act(s.jailor, "jail", s.vigilante)
    s.act(s.vigilante, "shoot", s.mafioso)
    assert signals(s.game) == (Captured(s.jailor, s.vigilante), Notified(s.vigilante, Notice.JAILED))
    assert s.night().dead == set()


def test_the_moderator_records_trials_and_lynches():
    s = table("mafioso mafioso").night()
    with refused("wrong_mode"):
        s.act(3, "nominate", 1)
    s.do(Accuse(1))
    s.do(RecordVerdict(guilty=False))
    with refused("already_tried"):
        s.do(Accuse(1))
    s.do(Accuse(2))
    s.do(RecordVerdict(guilty=True))
    s.night().do(Lynch(1))
    assert s.winner is Winner.TOWN


def test_quiet_nights_end_nothing_and_a_table_is_kept_for_twelve_hours():
    s = table("mafioso").night().night().night().night()
    assert next_due(s.game) == 12 * 3600


def test_the_speaking_order_is_rolled_once():
    s = table("mafioso", intro=1)
    order = speaking_order(s.game)
    assert sorted(order) == [1, 2, 3, 4, 5, 6] != list(order)
    assert speaking_order(s.game) == order


def test_a_moderators_commands_work_nowhere_else():
    with refused("wrong_mode"):
        Scene("mafioso").do(Proceed())

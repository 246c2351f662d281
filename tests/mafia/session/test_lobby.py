"""Seats, hosts, options, the role editor and public lobbies."""

import pytest

from bot.mafia.engine.views import public_view
from bot.mafia.model.commands import (
    AcceptComputers,
    Join,
    Leave,
    Prepare,
    SetComputers,
    SetOption,
    SetRole,
    Start,
    ToggleAttribute,
    UsePreset,
)
from bot.mafia.model.events import (
    Closed,
    ComputersOffered,
    CountdownChanged,
    HostChanged,
    OptionSet,
    RoleDealt,
    Seat,
    Started,
)
from bot.mafia.model.facts import Announcement
from bot.mafia.model.options import Option, Voting
from bot.mafia.model.state import Closure, Lineup
from bot.mafia.model.ways import Mode
from bot.mafia.session.setups import setup
from tests.mafia.scenes import Lobby, refused


def dealt(lobby):
    return lobby.seen(Started)[0].setup.roles


def test_the_first_to_join_hosts_then_the_next_person_and_an_empty_lobby_closes():
    lobby = Lobby(1)
    lobby.do(SetComputers(1, 1))
    lobby.do(Join(2))
    with refused("already_joined"):
        lobby.do(Join(2))
    assert lobby.do(Leave(1))[-1] == HostChanged(2)
    assert lobby.do(Leave(2))[-1] == Closed(Closure.ABANDONED, ())


def test_after_three_minutes_any_seated_player_may_start():
    lobby = Lobby(4, auto_start=0)
    with refused("not_host"):
        lobby.do(Start(2))
    lobby.wait(180)
    with refused("not_host"):
        lobby.do(Start(9))
    lobby.do(Start(2))
    with refused("already_started"):
        lobby.do(Join(9))


@pytest.mark.parametrize(
    ("mode", "limit"), [(Mode.GROUP, 35), (Mode.TABLE, 35), (Mode.PRIVATE, 15), (Mode.PUBLIC, 15)]
)
def test_a_lobby_fills(mode, limit):
    with refused("full") as caught:
        Lobby(limit, mode).do(Join(99))
    assert caught.value.number == limit


def test_computers_come_and_go_and_too_many_change_nothing():
    lobby = Lobby(1)
    for count in (3, 1, 2):
        lobby.do(SetComputers(1, count))
    with refused("full"):
        lobby.do(SetComputers(1, 10**9))
    assert [player.id for player in lobby.game.players] == [1, -1, -2]


@pytest.mark.parametrize(
    ("people", "start", "roles"),
    [
        (4, Start(1), {"citizen": 3, "mafioso": 1}),
        (5, Start(1), {"citizen": 3, "doctor": 1, "mafioso": 1}),
        (7, Start(1), {"citizen": 3, "doctor": 1, "detective": 1, "mafioso": 2}),
        (7, Start(1, 3, doctor=False), {"citizen": 3, "detective": 1, "mafioso": 3}),
    ],
)
def test_the_classic_deal(people, start, roles):
    lobby = Lobby(people)
    lobby.do(start)
    assert dealt(lobby) == roles
    assert [event.audience for event in lobby.seen(RoleDealt)] == [Seat(n + 1) for n in range(people)]


def test_a_rematch_does_not_keep_the_numbers_given_to_start():
    first = Lobby(7)
    first.do(Start(1, 3, doctor=False))
    rematch = Lobby(5, lineup=first.game.lineup)
    rematch.do(Start(1))
    assert dealt(rematch) == {"citizen": 3, "doctor": 1, "mafioso": 1}


def test_only_a_host_prepares_and_only_before_the_deal():
    lobby = Lobby(4, auto_start=0)
    with refused("not_host"):
        lobby.do(Prepare(2))
    lobby.wait(1799)
    lobby.do(Prepare(None, admin=True))
    lobby.wait(1799)
    lobby.do(Start(1))
    with refused("already_started"):
        lobby.do(Prepare(1))


@pytest.mark.parametrize(
    ("people", "mafia", "reason"),
    [(3, None, "too_few_players"), (6, 3, "already_won"), (6, 0, "no_enemy"), (6, 10**9, "bad_value")],
)
def test_a_start_that_cannot_be_played_is_refused(people, mafia, reason):
    with refused(reason):
        Lobby(people).do(Start(1, mafia))


@pytest.mark.parametrize(
    ("role", "count", "reason"),
    [
        ("doctor", 6, "too_many_roles"),
        ("mafioso", 0, "no_enemy"),
        ("mafioso", 3, "already_won"),
        ("cultist", 1, "cult_needs_leader"),
        ("infiltrator", 1, "infiltrator_needs_mason"),
        ("jester", 5, "no_town"),
    ],
)
def test_the_editor_says_why_a_set_up_cannot_be_played(role, count, reason):
    lobby = Lobby(6, lineup=Lineup(("mafioso",)), scenario="town")
    lobby.do(SetRole(1, role, count))
    assert setup(lobby.game).fault.reason == reason
    with refused(reason):
        lobby.do(Start(1))
    lobby.do(UsePreset(1))
    assert setup(lobby.game).fault is None


def test_editing_starts_from_the_preset_and_citizens_fill_the_rest():
    lobby = Lobby(9, scenario="town")
    before = setup(Lobby(10, scenario="town").game).counts
    lobby.do(SetRole(1, "witch", 1))
    lobby.do(Join(10))
    lobby.do(ToggleAttribute(1, "lovers"))
    with refused("only_one"):
        lobby.do(SetRole(1, "jailor", 2))
    lobby.do(Start(1))
    assert dealt(lobby) == before | {"witch": 1, "citizen": before["citizen"] - 1}
    one, other = (player for player in lobby.game.players if "lovers" in player.attributes)
    assert (one.statuses[0].other, other.statuses[0].other) == (other.id, one.id)


def test_classic_has_only_its_own_roles():
    lobby = Lobby(6, scenario="town")
    lobby.do(SetRole(1, "witch", 1))
    lobby.do(SetOption(1, "scenario", "classic"))
    assert setup(lobby.game).preset
    for command in (SetRole(1, "witch", 1), ToggleAttribute(1, "lovers")):
        with refused("not_in_scenario"):
            lobby.do(command)


def test_options_are_read_as_typed_and_defaults_follow_the_scenario():
    lobby = Lobby(1)
    assert lobby.do(SetOption(1, "night-time", "۴۵")) == [OptionSet(Option.NIGHT_TIME, 45)]
    lobby.do(SetOption(None, "Scenario", "TOWN", admin=True))
    assert lobby.game.rules.options == {"NIGHT-TIME": 45, "SCENARIO": "town"}
    assert (lobby.game.rules[Option.VOTING], lobby.game.rules[Option.REVEAL]) == (Voting.TRIAL, 1)


@pytest.mark.parametrize(
    ("by", "name", "value", "reason"),
    [
        (2, "INTRO", 1, "not_host"),
        (1, "X", 1, "unknown_option"),
        (1, "DAY-TIME", 29, "bad_value"),
        (1, "DAY-TIME", "x", "bad_value"),
    ],
)
def test_a_bad_option_is_refused(by, name, value, reason):
    with refused(reason):
        Lobby(2).do(SetOption(by, name, value))


@pytest.mark.parametrize(("disclosure", "sides"), [("semi", {"town": 3, "mafia": 1}), ("closed", None)])
def test_the_set_up_is_announced_as_far_as_the_option_allows(disclosure, sides):
    lobby = Lobby(4, setup=disclosure)
    lobby.do(Start(1))
    assert public_view(lobby.game).setup == Announcement(None, sides)


def test_a_public_lobby_has_no_host_and_counts_down_while_it_has_enough():
    lobby = Lobby(5, Mode.PUBLIC)
    lobby.wait(59)
    lobby.do(Leave(5))
    lobby.wait(200)
    with refused("not_host"):
        lobby.do(Start(1))
    lobby.do(Join(6))
    lobby.wait(60)
    assert [event.deadline for event in lobby.seen(CountdownChanged)] == [60, None, 319]
    assert (lobby.kind, lobby.game.host) == ("night", None)


def test_a_public_lobby_offers_computers_to_those_who_have_waited():
    lobby = Lobby(2, Mode.PUBLIC)
    with refused("not_offered"):
        lobby.do(AcceptComputers(2))
    lobby.wait(60)
    assert lobby.seen(ComputersOffered)
    lobby.do(AcceptComputers(2))
    lobby.wait(15)
    assert (lobby.kind, len(lobby.game.players)) == ("night", 7)


def test_an_edit_in_a_small_lobby_leaves_the_other_roles_to_follow_the_table():
    lobby = Lobby(4)
    for role, count in [("doctor", 1), ("detective", 0), ("mafioso", 2), ("mafioso", 1)]:
        lobby.do(SetRole(1, role, count))
    for player in range(5, 13):
        lobby.do(Join(player))
    assert setup(lobby.game).counts == {"citizen": 8, "doctor": 1, "mafioso": 3}


def test_each_scenario_keeps_its_edited_roles():
    lobby = Lobby(9, scenario="town")
    lobby.do(SetRole(1, "witch", 1))
    lobby.do(ToggleAttribute(1, "lovers"))
    edited = setup(lobby.game)
    lobby.do(SetOption(1, "SCENARIO", "classic"))
    assert setup(lobby.game).preset
    lobby.do(SetOption(1, "SCENARIO", "town"))
    assert setup(lobby.game) == edited

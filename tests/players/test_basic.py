"""Computer players act within seconds, and sensibly."""

import pytest

from bot.mafia import (
    SCENARIOS,
    Act,
    Chose,
    Lineup,
    Remove,
    SetComputers,
    Start,
    Voting,
    choices,
    next_due,
    role_of,
)
from bot.players import computer_moves, next_command
from tests.mafia.added.scenario import DEPOT
from tests.mafia.scenes import TOWN, Lobby


def play(number, players=12, roles=None, **options):
    """Yields each of a game's choices with the game as it was when the computers looked at it."""
    lobby = Lobby(0, number=number, lineup=Lineup(roles), level="basic", **options)
    lobby.do(SetComputers(None, min(players, SCENARIOS[lobby.game.rules.scenario].sizes[-1]), admin=True))
    lobby.do(Start(None, admin=True))
    while not lobby.game.over:
        before, lobby.now = lobby.game, next_due(lobby.game)
        for event in lobby.do(next_command(before, lobby.now)):
            if isinstance(event, Chose):
                yield before, before[event.player], event.choice
    assert lobby.game.ending


@pytest.mark.parametrize("voting", Voting)
@pytest.mark.parametrize("scenario", [each.id for each in SCENARIOS.values() if not each.undealt])
def test_the_mafia_spare_each_other(scenario, voting):
    attacks = [
        role_of(game, game[game.phase.subject if choice.ability == "guilty" else choice.player]).faction.id
        for number in range(3)
        for game, player, choice in play(number, scenario=scenario, voting=voting)
        if role_of(game, player).faction.id == "mafia"
        and (choice.ability == "guilty" or (choice.ability in ("kill", "vote", "nominate") and choice.player))
    ]
    assert "town" in attacks
    assert "mafia" not in attacks


def test_a_detective_votes_on_what_it_found():
    checked = 0
    for number in range(10):
        for game, player, choice in play(number):
            found = {each.target: each.suspicious for each in player.findings if game[each.target].alive}
            if choice.ability == "vote" and found:
                assert found.get(choice.player) is not False
                if any(found.values()) and game.looks == 0:
                    assert found[choice.player]
                    checked += 1
    assert checked


def test_computers_use_every_ability():
    roles = tuple(TOWN.role)
    used = {
        choice.ability for number in range(3) for _, _, choice in play(number, 35, roles, scenario="town")
    }
    assert used >= {ability.id for role in TOWN.roles for ability in role.abilities}


@pytest.mark.parametrize("number", range(6))
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_one_person_never_waits_long_for_computers(scenario, number):
    lobby = Lobby(1, number=number, scenario=scenario, level="basic")
    lobby.do(SetComputers(1, max(7, SCENARIOS[scenario].sizes[0]) - 1))
    lobby.do(Start(1))
    while not lobby.game.over:
        serial, began = lobby.game.phase.serial, lobby.now
        if offered := choices(lobby.game, 1):
            lobby.do(Act(1, offered[-1]))
        while lobby.game.phase.serial == serial:
            lobby.wait(1)
        assert lobby.now - began <= 30


def test_moves_thought_out_for_an_earlier_moment_do_no_harm():
    lobby = Lobby(2)
    lobby.do(SetComputers(1, 6))
    lobby.do(Start(1))
    moves = computer_moves(lobby.game)
    mover = moves.acts[0].player
    lobby.do(Remove(mover))
    chose = {event.player for event in lobby.do(moves) if isinstance(event, Chose)}
    assert chose
    assert mover not in chose
    assert lobby.do(moves) == []


def test_computers_use_every_ability_of_roles_that_they_have_never_met(depot):
    roles = tuple(role.id for role in DEPOT.roles)
    used = {
        choice.ability
        for number in range(12)
        for _, _, choice in play(number, 15, roles, scenario=DEPOT.id)
        if choice.targets
    }
    assert used >= {"swap", "revive", "guess", "stab", "last_shot"}

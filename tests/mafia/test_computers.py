"""Computer players act within seconds, and sensibly."""

import pytest

from bot.mafia.commands import Act, SetComputers, Start
from bot.mafia.events import Chose
from bot.mafia.offers import choices
from bot.mafia.options import Scenario, Voting
from bot.mafia.roles import ROLES, Role, Side, Verb
from bot.mafia.schedule import due, next_due
from bot.mafia.state import Lineup
from tests.mafia.scenes import Lobby


def play(number, players=12, roles=None, **options):
    """Yields each of a game's choices with the game as it was when the computers looked at it."""
    lobby = Lobby(0, number=number, lineup=Lineup(roles), **options)
    lobby.do(SetComputers(None, players, admin=True))
    lobby.do(Start(None, admin=True))
    while not lobby.game.over:
        before, lobby.now = lobby.game, next_due(lobby.game)
        for event in lobby.do(due(before, lobby.now)):
            if isinstance(event, Chose):
                yield before, before[event.player], event.choice
    assert lobby.game.ending


@pytest.mark.parametrize("voting", Voting)
@pytest.mark.parametrize("scenario", Scenario)
def test_the_mafia_spare_each_other(scenario, voting):
    attacks = [
        game[game.phase.accused if choice.verb is Verb.GUILTY else choice.target].spec.side
        for number in range(3)
        for game, player, choice in play(number, scenario=scenario, voting=voting)
        if player.spec.side is Side.MAFIA
        and (
            choice.verb is Verb.GUILTY
            or (choice.verb in (Verb.KILL, Verb.VOTE, Verb.NOMINATE) and choice.target)
        )
    ]
    assert Side.TOWN in attacks
    assert Side.MAFIA not in attacks


def test_a_detective_votes_on_what_it_found():
    checked = 0
    for number in range(10):
        for game, player, choice in play(number):
            found = {each.target: each.suspicious for each in player.findings if game[each.target].alive}
            if choice.verb is Verb.VOTE and found:
                assert found.get(choice.target) is not False
                if any(found.values()) and game.thoughts == 0:
                    assert found[choice.target]
                    checked += 1
    assert checked


def test_computers_use_every_ability():
    roles = tuple(Role)
    used = {choice.verb for number in range(3) for _, _, choice in play(number, 35, roles, scenario="town")}
    assert used >= {spec.verb for spec in ROLES.values() if spec.verb}


@pytest.mark.parametrize("number", range(6))
@pytest.mark.parametrize("scenario", Scenario)
def test_one_person_never_waits_long_for_computers(scenario, number):
    lobby = Lobby(1, number=number, scenario=scenario)
    lobby.do(SetComputers(1, 6))
    lobby.do(Start(1))
    while not lobby.game.over:
        serial, began = lobby.game.phase.serial, lobby.now
        if offered := choices(lobby.game, 1):
            lobby.do(Act(1, offered[-1]))
        while lobby.game.phase.serial == serial:
            lobby.wait(1)
        assert lobby.now - began <= 30

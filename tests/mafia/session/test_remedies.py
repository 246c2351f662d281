import random

import pytest

from bot.mafia import SCENARIOS, SetRole, remedy, setup
from tests.mafia.scenes import Lobby


@pytest.mark.parametrize(
    ("scenario", "players", "edits", "seats", "counts"),
    [
        ("classic", 6, {"mafioso": 3}, 7, {"mafioso": 2}),
        ("classic", 6, {"mafioso": 0}, None, {"mafioso": 1}),
        ("classic", 4, {"doctor": 2, "detective": 2}, 5, {"detective": 1}),
        ("town", 9, {"cultist": 1}, None, {"cult_leader": 1}),
        ("sport", 7, {}, 10, {}),
        ("sport", 11, {}, None, {}),
    ],
)
def test_the_nearest_table_and_the_nearest_roles(scenario, players, edits, seats, counts):
    lobby = Lobby(players, scenario=scenario)
    for role, count in edits.items():
        lobby.do(SetRole(1, role, count))
    nearest = remedy(lobby.game)
    assert (nearest.seats, nearest.counts) == (seats, counts)


@pytest.mark.parametrize("scenario", [each.id for each in SCENARIOS.values() if not each.undealt])
def test_whatever_a_host_edits_the_nearest_roles_can_be_played(scenario):
    dice, declared, mended = random.Random(scenario), SCENARIOS[scenario], 0
    for _ in range(25):
        lobby = Lobby(dice.choice(declared.sizes[:8]), scenario=scenario)
        for role in dice.sample(declared.roles[1:], 3):
            lobby.do(SetRole(1, role.id, dice.randrange(2 if role.unique else 5)))
        if setup(lobby.game).fault:
            for role, count in remedy(lobby.game).counts.items():
                lobby.do(SetRole(1, role, count))
            assert setup(lobby.game).fault is None
            mended += 1
    assert mended

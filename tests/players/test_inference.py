"""The experts' arithmetic, against a few lines of brute force."""

import math
import random
from itertools import combinations

import pytest

from bot.players.expert.inference import Evidence, Likelihood, Teams


def random_clues(rng, seats, size):
    """The evidence, and the same clues as one function of a team."""
    odds = [rng.uniform(0.3, 3) for _ in range(seats)]
    pairs = [(*rng.sample(range(seats), 2), [rng.uniform(0.3, 2) for _ in range(4)]) for _ in range(seats)]
    groups = [(frozenset(rng.sample(range(seats), 3)), [rng.uniform(0.1, 2) for _ in range(4)]) for _ in "ab"]
    cleared, shown = rng.sample(range(seats), 2)
    certain = [shown] * (size > 1 and rng.random() < 0.5)
    evidence = Evidence(size, odds.copy(), certain, groups=groups)
    for actor, target, cases in pairs:
        evidence.weigh_pair(actor, target, Likelihood(*cases))
    evidence.odds[cleared] = 0

    def weight(team):
        factors = [odds[seat] for seat in team]
        factors += [cases[2 * (actor in team) + (target in team)] for actor, target, cases in pairs]
        factors += [by_count[len(group & set(team))] for group, by_count in groups]
        return math.prod(factors) * (cleared not in team and set(certain) <= set(team))

    return evidence, weight


def brute_force(weight, seats, size, innocent=None):
    teams = {team: weight(team) for team in combinations(range(seats), size) if innocent not in team}
    total = sum(teams.values())
    return [sum(each for team, each in teams.items() if seat in team) / total for seat in range(seats)]


@pytest.mark.parametrize(("seats", "size"), [(5, 1), (7, 2), (9, 2), (10, 3), (12, 3), (9, 4)])
@pytest.mark.parametrize("number", range(4))
def test_small_tables_are_exact(seats, size, number):
    evidence, weight = random_clues(random.Random(number), seats, size)
    teams, innocent = Teams(evidence), max(set(range(seats)) - set(evidence.certain))
    assert teams.exact
    assert teams.chances() == pytest.approx(brute_force(weight, seats, size))
    assert teams.chances(innocent) == pytest.approx(brute_force(weight, seats, size, innocent))


@pytest.mark.parametrize("number", range(4))
def test_a_sample_comes_close_and_repeats(number):
    evidence, weight = random_clues(random.Random(number), 15, 5)
    teams = Teams(evidence)
    errors = [abs(a - b) for a, b in zip(teams.chances(), brute_force(weight, 15, 5), strict=True)]
    assert not teams.exact
    assert (sum(errors) / 15 < 0.05, max(errors) < 0.2) == (True, True)
    assert Teams(evidence).chances() == teams.chances()


def test_a_team_that_is_all_known_or_has_no_room_needs_no_work():
    assert Teams(Evidence(1, [1, 1, 1], certain=[2])).chances() == [0, 0, 1]
    assert Teams(Evidence(3, [1, 0, 0, 1])).chances() == [1, 0, 0, 1]

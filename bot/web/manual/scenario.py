"""The variables of a scenario's page in the manual, all read from its declaration."""

from collections import Counter
from dataclasses import dataclass

from bot.mafia import Mode, Option, Role, Rules, Scenario, briefing, rules_for


@dataclass(frozen=True)
class Lineup:
    """What a table of one size is dealt."""

    players: int
    seats: Counter[tuple[Role, ...]]
    """How many seats get each role, or one of several that the roller picks."""

    @property
    def sides(self) -> Counter[str]:
        return Counter(roles[0].faction.side for roles in self.seats.elements())


def scenario_contents(scenario: Scenario) -> dict[str, object]:
    rules = rules_for(Mode.GROUP, {Option.SCENARIO: scenario.id})
    lineups = [_lineup(scenario, rules, players) for players in scenario.sizes]
    return {
        "scenario": scenario,
        "rules": rules,
        "lineups": lineups,
        "cards": [card for phase in scenario.phase.values() for card in getattr(phase, "cards", ())],
        "briefings": {role.key: briefing(rules, role, scenario.roles) for role in scenario.roles},
        "dealt_from": {
            role: lineup.players for lineup in reversed(lineups) for roles in lineup.seats for role in roles
        },
    }


def _lineup(scenario: Scenario, rules: Rules, players: int) -> Lineup:
    seats = [tuple(role for role in roles if role.is_dealt_by(rules)) for roles in scenario.preset(players)]
    seats += [scenario.roles[:1]] * (players - len(seats))
    return Lineup(players, Counter(sorted(seats, key=lambda roles: scenario.roles.index(roles[0]))))

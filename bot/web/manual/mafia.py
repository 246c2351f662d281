"""The variables of the manual's chapters on Mafia, from the scenarios' declarations."""

from bot.mafia import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    OPTIONS,
    SCENARIOS,
    Mode,
    Option,
    Voting,
    all_roles,
    briefing,
    rules_for,
)


def mafia_contents() -> dict[str, object]:
    scenarios, roles = SCENARIOS.values(), all_roles()
    sides = list(dict.fromkeys(side for scenario in scenarios for side in scenario.sides))
    briefings = {
        key: briefing(rules_for(Mode.GROUP, {Option.SCENARIO: scenario.id}), role, scenario.roles)
        for key, (scenario, role) in roles.items()
    }
    return {
        "players": {"least": MIN_PLAYERS, "most": MAX_PLAYERS},
        "modes": list(Mode),
        "scenarios": SCENARIOS,
        "votings": list(Voting),
        "sides": sides,
        "roles": roles,
        "briefings": briefings,
        "rivals": {
            side: sorted(
                {
                    rival
                    for key in roles
                    if roles[key][1].faction.side == side
                    for rival in briefings[key].rivals
                }
            )
            for side in sides
        },
        "attributes": list(
            dict.fromkeys(each.trait.id for scenario in scenarios for each in scenario.attributes)
        ),
        "options": OPTIONS,
    }

"""Which options can change a game, so that menus show no others."""

from bot.mafia.model.options import Option
from bot.mafia.model.scenario import SCENARIOS, Scenario, scenario_of
from bot.mafia.model.state import Rules


def options_in_use(rules: Rules) -> list[Option]:
    """An option that declarations name belongs to the scenarios whose declarations do."""
    declared = {option for scenario in SCENARIOS.values() for option in _named_by(scenario)}
    unused = rules.way.unused_options | {*rules.fixed} | (declared - _named_by(scenario_of(rules)))
    return [option for option in Option if option not in unused]


def _named_by(scenario: Scenario) -> set[Option]:
    teams_may_open = scenario.first_night is None and any(faction.abilities for faction in scenario.factions)
    named = [
        *(option for phase in scenario.phase.values() for option in phase.options()),
        *(role.only_if and role.only_if[0] for role in scenario.roles),
        *(trait.noted_with for trait in scenario.trait.values()),
        *(faction.to_the_last for faction in scenario.factions),
        Option.FIRST_KILL if teams_may_open else None,
    ]
    return set(filter(None, named))

"""What a role's card says beyond its description. It comes from the declarations and the game in hand."""

from collections.abc import Collection, Iterator

from bot.mafia.engine.offers import is_planned, works_on
from bot.mafia.engine.victory import OnNumbers
from bot.mafia.model.facts import Briefing
from bot.mafia.model.scenario import Role, scenario_of
from bot.mafia.model.state import Rules


def briefing(rules: Rules, role: Role, possible: Collection[Role]) -> Briefing:
    """`possible` are the roles that may be in play for all the public knows, so it tells no secret."""
    faction, notes = role.faction, tuple(dict.fromkeys(_notes(rules, role)))
    if faction.to_the_last and rules[faction.to_the_last]:
        return Briefing(notes, to_the_last=True)
    rivals = (
        rival.id
        for rule in scenario_of(rules).victory
        if isinstance(rule, OnNumbers) and rule.faction is faction
        for rival in rule.unless_alive
        if any(other.faction is rival for other in possible)
    )
    return Briefing(notes, rivals=tuple(rivals))


def _notes(rules: Rules, role: Role) -> Iterator[str]:
    for ability in role.abilities:
        if is_planned(rules, ability):
            yield "ahead"
        elif ability.stage and not any(
            works_on(rules, role, each, night=1) for each in role.abilities if each.group == ability.group
        ):
            yield "not_first_night"
    for trait in role.passives:
        if trait.noted_with and rules[trait.noted_with]:
            yield trait.id

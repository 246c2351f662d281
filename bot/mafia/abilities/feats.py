"""What players did well, counted from the record of a game that has ended."""

from collections import Counter

from bot.mafia.abilities.stages import KILLING, PROTECTING
from bot.mafia.model.scenario import Scenario
from bot.mafia.model.state import Ending, Fate, Finding, Outcome


def feats(scenario: Scenario, ending: Ending) -> dict[str, Counter[int]]:
    """By kind, then by player."""
    hostile = {player.id for player in ending.cast if scenario.role[player.role].faction.hostile}
    return {
        "check": _enemies_found(scenario, ending, hostile),
        "save": _lives_saved(scenario, ending),
        "bluff": _innocents_outlasted(ending, hostile),
    }


def _enemies_found(scenario: Scenario, ending: Ending, hostile: set[int]) -> Counter[int]:
    def accuses(finding: Finding) -> bool:
        roles = [scenario.role[role].faction.hostile for role in finding.roles]
        return all(roles) if roles else bool(finding.suspicious)

    return Counter(
        player.id
        for player in ending.cast
        if player.id not in hostile
        for _ in {finding.target for finding in player.findings if accuses(finding)} & hostile
    )


def _lives_saved(scenario: Scenario, ending: Ending) -> Counter[int]:
    saves: Counter[int] = Counter()
    for night in ending.nights:
        deeds = [(deed, scenario.ability[deed.ability].stage) for deed in night.deeds]
        failed = (deed for deed, stage in deeds if stage is KILLING and deed.outcome is Outcome.FAILED)
        spared = {target for deed in failed for target in deed.reached}
        spared -= {death.player for death in night.deaths}
        for deed, stage in deeds:
            if stage is PROTECTING and deed.outcome is Outcome.DONE:
                saves.update([deed.actor] * len(spared.intersection(deed.reached)))
    return saves


def _innocents_outlasted(ending: Ending, hostile: set[int]) -> Counter[int]:
    """For each enemy whom the town never caught, how many of its own it lynched in their place."""
    lynched = {
        each.id: each.death.number for each in ending.cast if each.death and each.death.fate is Fate.LYNCHED
    }
    return Counter(
        player.id
        for player in ending.cast
        if player.id in hostile and player.id not in lynched
        for victim, day in lynched.items()
        if victim not in hostile and (player.death is None or player.death.number > day)
    )

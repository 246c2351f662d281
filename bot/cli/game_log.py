"""A simulated game as one JSON object, for `dicedon simulate --log`. docs/balance.md describes it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from bot.mafia import Chose, Event, Game, Outcome, Target, When, scenario_of

Json = dict[str, Any]
Steps = Sequence[tuple[Game, list[Event]]]
"""Each step of a game, from the deal to the ending."""


def winner_of(steps: Steps) -> str:
    ending = steps[-1][0].ending
    assert ending is not None
    return ending.winner


def game_log(steps: Steps) -> Json:
    last = steps[-1][0]
    return {
        "scenario": last.rules.scenario,
        "roles": [player.dealt for player in last.players],
        "winner": winner_of(steps),
        "events": [
            {"phase": before.phase.period, "number": before.phase.number, **entry}
            for (before, _), (after, events) in pairwise(steps)
            for entry in _entries(before, after, events)
        ],
    }


def _entries(before: Game, after: Game, events: list[Event]) -> Iterator[Json]:
    def entry(kind: str, player: int, **details: object) -> Json:
        return {"type": kind, "seat": after.seat(player), **details}

    def action(player: int, ability: str, targets: tuple[Target, ...], blocked: bool) -> Json:
        seats = [after.seat(target) for target in targets if isinstance(target, int)]
        names = [target for target in targets if isinstance(target, str)]
        if general := scenario_of(after).ability[ability].variant_of:
            ability, names = general, [ability, *names]
        return entry("action", player, ability=ability, targets=seats, blocked=blocked) | (
            {"names": names} if names else {}
        )

    for event in events:
        if isinstance(event, Chose) and scenario_of(after).ability[event.choice.ability].when is When.DAY:
            yield action(event.player, event.choice.ability, event.choice.targets, blocked=False)
    if len(after.nights) > len(before.nights):
        night = after.nights[-1]
        for deed in night.deeds:
            yield action(deed.actor, deed.ability, deed.aimed, deed.outcome is Outcome.BLOCKED)
        yield from (entry("death", death.player, cause=death.cause) for death in night.deaths)
        yield from (entry("revival", player) for player in night.revived)
    else:
        for was, now in zip(before.players, after.players, strict=True):
            if was.alive and now.death:
                yield entry("death", now.id, cause=now.death.cause)
    for was, now in zip(before.players, after.players, strict=True):
        if was.role != now.role:
            yield entry("role", now.id, role=now.role)

"""A moderator's night: nightfall, the calls with their answers, and the round before dawn."""

from dataclasses import dataclass

from bot.hosting.room import Room
from bot.mafia import Call, Learns, Offer
from bot.telegram.mafia.table.keys import table_of


@dataclass(frozen=True)
class Waking:
    call: Call
    again: bool = False
    """An investigator's second page, for the answer."""


def wakings(room: Room) -> dict[int, Waking]:
    """By place in the script. Nightfall is 0, and the round follows the last."""
    as_released = table_of(room).released_script
    calls = [call for call in room.views.moderator.calls if not (as_released and call.decoy)]
    script: list[Waking] = []
    at_the_end: list[Waking] = []
    for place, call in enumerate(calls, 1):
        script.append(Waking(call))
        if any(ability.learns for ability in call.abilities):
            waits = as_released or _answer_depends_on(call, calls[place:])
            (at_the_end if waits else script).append(Waking(call, again=True))
    return dict(enumerate([*script, *at_the_end], 1))


def _answer_depends_on(call: Call, later: list[Call]) -> bool:
    if any(ability.learns in (Learns.VISITORS, Learns.VISITS) for ability in call.abilities):
        return True
    return any(ability.stage and ability.stage.sways_checks for each in later for ability in each.abilities)


def offers_in(room: Room, call: Call) -> list[tuple[int, Offer]]:
    """What may be chosen at this call, each with the first of those awake who can choose it."""
    found: dict[str, tuple[int, Offer]] = {}
    asked = {ability.id for ability in call.abilities}
    for player in call.awake:
        for offer in room.views.seat(player).offers:
            if offer.ability.id in asked:
                found.setdefault(offer.ability.id, (player, offer))
    return list(found.values())


def place_after_removal(room: Room, place: int) -> int:
    """Back to the first choice that the removal has cleared; and any answers given may have changed."""
    script = wakings(room)
    anew = (number for number, each in script.items() if each.again or _is_unanswered(room, each.call))
    return min(place, next(anew, len(script) + 1))


def _is_unanswered(room: Room, call: Call) -> bool:
    if call.actor is None:
        return False
    made = {choice.ability for choice in room.views.seat(call.actor).chosen}
    return made.isdisjoint(ability.id for ability in call.abilities)

"""A moderator's night: nightfall, the calls, the investigators again, and the round before dawn."""

from dataclasses import dataclass

from bot.hosting.room import Room
from bot.mafia import Call, Offer
from bot.telegram.mafia.table.keys import table_of


@dataclass(frozen=True)
class Waking:
    call: Call
    again: bool = False
    """An investigator's second, for the answer."""


def wakings(room: Room) -> dict[int, Waking]:
    """By place in the script. Nightfall is 0, and the round follows the last."""
    calls = _calls(room)
    answers = (
        Waking(call, again=True) for call in calls if any(ability.learns for ability in call.abilities)
    )
    return dict(enumerate([*map(Waking, calls), *answers], 1))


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
    calls = _calls(room)
    unanswered = (
        number
        for number, call in enumerate(calls, 1)
        if call.actor
        and {each.id for each in call.abilities}.isdisjoint(
            made.ability for made in room.views.seat(call.actor).chosen
        )
    )
    return min(place, next(unanswered, len(calls) + 1))


def _calls(room: Room) -> list[Call]:
    return [call for call in room.views.moderator.calls if table_of(room).calls_undealt or not call.decoy]

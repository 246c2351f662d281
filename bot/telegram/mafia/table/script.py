"""A moderator's night: nightfall, the calls, the investigators again, and the round before dawn."""

from dataclasses import dataclass

from bot.hosting.room import Room
from bot.mafia import Call


@dataclass(frozen=True)
class Waking:
    call: Call
    again: bool = False
    """An investigator's second, for the answer."""


def wakings(room: Room) -> dict[int, Waking]:
    """By place in the script. Nightfall is 0, and the round follows the last."""
    calls = room.views.moderator.calls
    answers = (
        Waking(call, again=True) for call in calls if any(ability.learns for ability in call.abilities)
    )
    return dict(enumerate([*map(Waking, calls), *answers], 1))


def place_after_removal(room: Room, place: int) -> int:
    """Back to the first choice that the removal has cleared; and any answers given may have changed."""
    calls = room.views.moderator.calls
    unanswered = (
        number
        for number, call in enumerate(calls, 1)
        if call.actor
        and {each.id for each in call.abilities}.isdisjoint(
            made.ability for made in room.views.seat(call.actor).chosen
        )
    )
    return min(place, next(unanswered, len(calls) + 1))

"""A game for one person against expert computer players, dealt at once."""

from enum import StrEnum, auto

from bot.hosting.preferences import Preferences
from bot.hosting.room import Room
from bot.mafia import Join, Level, Mode, Option, Scenario, SetComputers, Start, role_of, step

_SEATS = 8


class Side(StrEnum):
    ANY = auto()
    TOWN = auto()
    EVIL = auto()


def solo_lobby(person: int, scenario: Scenario, side: Side, now: float, language: str) -> Room:
    """A full lobby, whose seed will deal the person that side. Seeds are drawn until one does."""
    preferences = Preferences(
        {Option.SCENARIO: scenario.id, Option.LEVEL: Level.EXPERT, Option.FIRST_KILL: 0}
    )
    seats = min(scenario.sizes, key=lambda size: abs(size - _SEATS))
    while True:
        room = preferences.new_room(Mode.PRIVATE, now, language)
        for command in (Join(person), SetComputers(person, seats - 1)):
            room.game, _ = step(room.game, command, now)
        dealt, _ = step(room.game, Start(person), now)
        faction = role_of(dealt, dealt[person]).faction
        fits = faction.hostile if side is Side.EVIL else faction is scenario.roles[0].faction
        if fits or side is Side.ANY or scenario.undealt:
            room.solo = side
            return room


def is_out_for_good(room: Room, person: int) -> bool:
    """Whether they need not stay for the ending."""
    seat = room.views.seat(person)
    return not (seat.alive or seat.may_return)

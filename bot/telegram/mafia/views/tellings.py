"""The game's moments, each with several tellings and a picture. Both follow from public facts alone."""

import zlib
from collections.abc import Iterable

from markupsafe import Markup

from bot.hosting.room import Room
from bot.mafia import DRAW, SCENARIOS, DayEnd, Event, PublicView, events
from bot.telegram.mafia.views.phrases import Phrases

TELLINGS = range(1, 6)
NIGHTFALL = "nightfall"
_ANY_ENDING = "victory"
_ENDINGS = ("town", "mafia", "cult", "coven", "wolves", "killer", DRAW)
PICTURES: dict[str, str | None] = {
    NIGHTFALL: "night",
    "quiet": "dawn",
    "death": "dawn",
    "lynch": "trial",
    "acquittal": None,
    **{moment: moment for moment in (*_ENDINGS, _ANY_ENDING)},
}
"""For every moment."""
_TRIAL_PHASES = ("defence", "confirmation")


def ending_moment(winner: str) -> str:
    told_as = {faction.id: faction.told_as for each in SCENARIOS.values() for faction in each.factions}
    moment = told_as.get(winner) or winner
    return moment if moment in _ENDINGS else _ANY_ENDING


def moment_of(event: Event) -> str | None:
    match event:
        case events.PhaseBegan(phase, opening=True) if phase.is_night:
            return NIGHTFALL
        case events.Dawn(deaths=deaths):
            return "death" if deaths else "quiet"
        case events.Dusk(how=DayEnd.LYNCH):
            return "lynch"
        # A dusk with no tally follows a verdict, or a day on which nobody voted.
        case events.VerdictReached(guilty=False) | events.Dusk(how=DayEnd.NOBODY, tally=(_, *_)):
            return "acquittal"
        case events.Ended(ending):
            return ending_moment(ending.winner)
    return None


def choose_tellings(room: Room, happened: Iterable[Event]) -> None:
    """None comes again until all have been used, and then not twice running.

    The choice varies with who sits where and who is alive. The seed is a secret, so it has no part in it.
    """
    for moment in filter(None, map(moment_of, happened)):
        used = room.told.get(moment, [])
        barred = used if len(used) < len(TELLINGS) else used[-1:]
        unused = [number for number in TELLINGS if number not in barred]
        chosen = unused[_scatter(room, moment) % len(unused)]
        room.told[moment] = [*used, chosen] if len(used) < len(TELLINGS) else [chosen]


def _scatter(room: Room, moment: str) -> int:
    seats = [
        (room.people[seat.id].name if seat.id in room.people else "", seat.alive)
        for seat in room.public.seats
    ]
    return zlib.crc32(repr((moment, room.public.phase.number, seats)).encode())


def telling(phrases: Phrases, moment: str | None) -> Markup | None:
    """The one last chosen for the moment. It names nobody, so that the facts stand on lines of their own.

    None is chosen face to face, where the moderator tells the story.
    """
    used = phrases.room.told.get(moment or "")
    if not used:
        return None
    told = phrases.t(f"theatre.telling.{moment}.{used[-1]}")
    # Persian script has no italics.
    return told if phrases.t.right_to_left else Markup("<i>{}</i>").format(told)


def news_picture(happened: Iterable[Event]) -> str | None:
    """That of the last moment that has one. Nightfall's is on the board."""
    moments = [moment for moment in map(moment_of, happened) if moment and moment != NIGHTFALL]
    return next(filter(None, map(PICTURES.get, reversed(moments))), None)


def board_picture(public: PublicView) -> str | None:
    if public.phase.is_night:
        return PICTURES[NIGHTFALL]
    return PICTURES["lynch"] if public.phase.kind in _TRIAL_PHASES else None

"""A moderator's night: nightfall, the calls, the investigators again, and the round before dawn."""

from dataclasses import dataclass

from bot.mafia.offers import chosen
from bot.mafia.roles import INVESTIGATIONS
from bot.mafia.state import Game
from bot.mafia.table import Call, wake_order


@dataclass(frozen=True)
class Waking:
    call: Call
    again: bool = False
    """An investigator's second, for the answer."""


def wakings(game: Game) -> dict[int, Waking]:
    """By place in the script. Nightfall is 0, and the round follows the last."""
    calls = wake_order(game)
    answers = (Waking(call, again=True) for call in calls if call.verb in INVESTIGATIONS)
    return dict(enumerate([*map(Waking, calls), *answers], 1))


def place_after_removal(game: Game, place: int) -> int:
    """Back to the first choice that the removal has cleared; and any answers given may have changed."""
    calls = wake_order(game)
    unanswered = (
        number
        for number, call in enumerate(calls, 1)
        if call.actor and all(made.verb is not call.verb for made in chosen(game, call.actor))
    )
    return min(place, next(unanswered, len(calls) + 1))

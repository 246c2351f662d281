"""Reads a proof of version 1, with the deal as it was then. docs/engine.md has the layout."""

from bot.dice.chance import Draw, choose, shuffled
from bot.mafia.formats.replay import DealtSeat, Replay
from bot.mafia.formats.version_1 import ATTRIBUTES, ROLES, TOWN_ROLES, holders_of
from bot.mafia.model.state import TieBreak

_TIE_BYTES = 6
_NOBODY_BIT = 35
_NIGHT_BIT = 36


def roll_again(replay: Replay, body: bytes, draw: Draw) -> None:
    attribute_flags, size, *rest = body
    seats = range(1, size + 1)
    replay.seats = [DealtSeat(ROLES[place]) for place in shuffled(sorted(rest[:size]), draw)]
    for bit, attribute in enumerate(ATTRIBUTES):
        if attribute_flags >> bit & 1:
            replay.hand_out(attribute, shuffled(seats, draw)[: holders_of(attribute)])
    town = [seat for seat, dealt in zip(seats, replay.seats, strict=True) if dealt.role in TOWN_ROLES]
    for dealt in replay.seats:
        if dealt.role == "executioner":
            dealt.picks["target"] = choose(town, draw)
    for start in range(size, len(rest), _TIE_BYTES):
        number, flags = rest[start], int.from_bytes(rest[start + 1 : start + _TIE_BYTES])
        named = tuple(seat for seat in seats if flags >> (seat - 1) & 1)
        candidates = (*named, None) if flags >> _NOBODY_BIT & 1 else named
        replay.ties.append(TieBreak(number, bool(flags >> _NIGHT_BIT & 1), candidates, draw(len(candidates))))

"""A proof of version 2 names its scenario and lists its rolls, so reading it needs no declaration."""

import zlib
from collections import Counter

from msgspec import msgpack

from bot.dice.chance import Draw, choose, choose_by_weight, shuffled
from bot.mafia.formats.replay import DealtSeat, Replay
from bot.mafia.formats.version_1 import ATTRIBUTES, ROLES
from bot.mafia.model.state import Game, RollKind, TieBreak

_Body = tuple[str, int, list[tuple[RollKind, str, list[int | str], int]]]
_LONGEST_BODY = 20_000
_RAW_DEFLATE = -15
# These words compress to a few bits, and any other works too. Proofs in chats rely on it: never edit.
_WORDS = ("classic", "town", "shuffle", "roles", "handout", "pick", "target", "tie", "night", "day")
_DICTIONARY = msgpack.encode([*ROLES, *ATTRIBUTES, *_WORDS])


def write_rolls(game: Game) -> bytes:
    rolls = [(roll.kind, roll.name, roll.items, roll.number) for roll in game.rolls]
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_DICTIONARY)
    return packer.compress(msgpack.encode((game.rules.scenario, game.rules.revision, rolls))) + packer.flush()


def roll_again(replay: Replay, body: bytes, draw: Draw) -> None:
    unpacked = zlib.decompressobj(_RAW_DEFLATE, zdict=_DICTIONARY).decompress(body, _LONGEST_BODY)
    replay.scenario, _revision, rolls = msgpack.decode(unpacked, type=_Body)
    for kind, name, items, number in rolls:
        match kind:
            case RollKind.MIX:
                replay.mix.append(str(choose(items, draw)))
            case RollKind.BY_HAND:
                replay.seats, replay.by_hand = [DealtSeat(str(role)) for role in items], True
            case RollKind.SHUFFLE if not replay.seats:
                replay.seats = [DealtSeat(str(role)) for role in shuffled(items, draw)]
            case RollKind.SHUFFLE:
                replay.decks.append((name, shuffled(map(str, items), draw)))
            case RollKind.HANDOUT:
                replay.hand_out(name, shuffled(range(1, len(replay.seats) + 1), draw)[:number])
            case RollKind.PICK:
                replay.seats[number - 1].picks[name] = int(choose(items, draw))
            case RollKind.ROLE:
                weights = dict(zip(map(str, items[::2]), map(int, items[1::2]), strict=True))
                replay.seats[number - 1].role = choose_by_weight(weights, draw)
            case RollKind.TIE:
                candidates = tuple(int(seat) or None for seat in items)
                replay.ties.append(TieBreak(number, name == "night", candidates, draw(len(candidates))))
    if Counter(replay.mix) - Counter(seat.role for seat in replay.seats):
        raise ValueError("the deck lacks a role that was rolled for it")

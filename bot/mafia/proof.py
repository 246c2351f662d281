"""A finished game's proof: the seed and what was rolled for, by seat. docs/engine.md has the layout."""

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from bot.dice.chance import SEED_BYTES, SeededDraw
from bot.mafia.deal import deal
from bot.mafia.roles import Attribute, Role
from bot.mafia.state import MAX_PLAYERS, Game, Player, TieBreak, commitment_of

_VERSION = 1
_CHECKSUM_BYTES = 4
_FLAG_BYTES = 5
_NOBODY_BIT = MAX_PLAYERS
_NIGHT_BIT = MAX_PLAYERS + 1


class DamagedProof(ValueError):
    """The text is not a whole proof."""


@dataclass(frozen=True, slots=True)
class Replay:
    """What a proof's seed gives. Players are known by their seat numbers."""

    commitment: str
    players: tuple[Player, ...]
    ties: tuple[TieBreak, ...]


def make_proof(game: Game) -> str:
    attributes = [bit for bit, attribute in enumerate(Attribute) if attribute in game.lineup.attributes]
    deck = sorted(list(Role).index(player.dealt) for player in game.players)
    body = bytes([_VERSION, *bytes.fromhex(game.seed), _flags(attributes), len(deck), *deck])
    for tie in game.ties:
        bits = [_NOBODY_BIT if player is None else game.seat(player) - 1 for player in tie.candidates]
        body += bytes([tie.number]) + _flags(bits + [_NIGHT_BIT] * tie.at_night).to_bytes(_FLAG_BYTES)
    return _seal(body)


def replay_proof(proof: str) -> Replay:
    try:
        body = base64.urlsafe_b64decode(proof + "==")[:-_CHECKSUM_BYTES]
        if _seal(body) != proof or body[0] != _VERSION:
            raise ValueError("wrong checksum or version")
        return _replay(seed=body[1 : 1 + SEED_BYTES], rolled=body[1 + SEED_BYTES :])
    except (ValueError, IndexError, ZeroDivisionError) as error:
        raise DamagedProof from error


def _replay(seed: bytes, rolled: bytes) -> Replay:
    attribute_flags, size, *rest = rolled
    draw = SeededDraw(seed)
    seats = range(1, size + 1)
    attributes = [attribute for bit, attribute in enumerate(Attribute) if attribute_flags >> bit & 1]
    players = deal(seats, [list(Role)[index] for index in rest[:size]], attributes, draw)
    ties = []
    for start in range(size, len(rest), 1 + _FLAG_BYTES):
        number, flags = rest[start], int.from_bytes(rest[start + 1 : start + 1 + _FLAG_BYTES])
        named = tuple(seat for seat in seats if flags >> (seat - 1) & 1)
        candidates = (*named, None) if flags >> _NOBODY_BIT & 1 else named
        ties.append(TieBreak(number, bool(flags >> _NIGHT_BIT & 1), candidates, draw(len(candidates))))
    return Replay(commitment_of(seed), players, tuple(ties))


def _flags(bits: Iterable[int]) -> int:
    return sum(1 << bit for bit in bits)


def _seal(body: bytes) -> str:
    checksum = hashlib.sha256(body).digest()[:_CHECKSUM_BYTES]
    return base64.urlsafe_b64encode(body + checksum).decode().rstrip("=")

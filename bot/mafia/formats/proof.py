"""A finished game's proof: its version, the seed, what was rolled for, and a checksum."""

import base64
import hashlib
import zlib

from msgspec import DecodeError

from bot.dice.chance import SEED_BYTES, SeededDraw
from bot.mafia.formats import proof_1, proof_2
from bot.mafia.formats.replay import Replay
from bot.mafia.model.state import Game, commitment_of

_READERS = {1: proof_1.roll_again, 2: proof_2.roll_again}
_CHECKSUM_BYTES = 4


class DamagedProof(ValueError):
    """The text is not a whole proof."""


def make_proof(game: Game) -> str:
    return _seal(bytes([2]) + bytes.fromhex(game.seed) + proof_2.write_rolls(game))


def replay_proof(proof: str) -> Replay:
    try:
        content = base64.urlsafe_b64decode(proof + "==")[:-_CHECKSUM_BYTES]
        if _seal(content) != proof:
            raise ValueError("wrong checksum")
        seed, body = content[1 : 1 + SEED_BYTES], content[1 + SEED_BYTES :]
        replay = Replay(commitment_of(seed))
        _READERS[content[0]](replay, body, SeededDraw(seed))
    except (ValueError, LookupError, ZeroDivisionError, DecodeError, zlib.error) as error:
        raise DamagedProof from error
    return replay


def _seal(content: bytes) -> str:
    checksum = hashlib.sha256(content).digest()[:_CHECKSUM_BYTES]
    return base64.urlsafe_b64encode(content + checksum).decode().rstrip("=")

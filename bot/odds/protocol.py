"""What passes between the runner and a worker: pickles, each after its length."""

import pickle
from typing import NamedTuple

from bot.dice.probability import Summary

HEADER_BYTES = 4


class Query(NamedTuple):
    text: str
    picture: bool
    seconds: float
    """The worker ends itself if it takes longer."""


class Answer(NamedTuple):
    summary: Summary
    png: bytes | None


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(HEADER_BYTES) + body

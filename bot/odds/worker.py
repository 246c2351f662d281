"""A worker process: answers queries from standard input until that closes, as it does when the bot dies."""

import os
import pickle
import resource
import signal
import sys
from contextlib import suppress

from bot.dice import NotationError, odds
from bot.dice.probability import summarise
from bot.odds.chart import draw_chart
from bot.odds.protocol import HEADER_BYTES, Answer, Query, framed

_MEMORY_BYTES = 512 * 2**20
_NICENESS = 5


def main() -> None:
    _limit_itself()
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    while length := int.from_bytes(requests.read(HEADER_BYTES)):
        query: Query = pickle.loads(requests.read(length))
        # Nothing handles the alarm, so it ends the process even in the middle of one huge multiplication.
        signal.setitimer(signal.ITIMER_REAL, query.seconds)
        reply = framed(_answer(query))
        signal.setitimer(signal.ITIMER_REAL, 0)
        replies.write(reply)
        replies.flush()


def _limit_itself() -> None:
    os.nice(_NICENESS)
    # A core dump would put what was typed on disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Refused on macOS, and where the host's own limit is lower still.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))


def _answer(query: Query) -> Answer | NotationError:
    try:
        summary = summarise(odds(query.text))
    except NotationError as error:
        return error
    return Answer(summary, draw_chart(summary) if query.picture else None)


if __name__ == "__main__":
    main()

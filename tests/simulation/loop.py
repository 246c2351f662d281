"""An event loop with no sockets, no threads and no real time, so that a seed decides everything."""

import asyncio
import selectors

from bot.clock import Clock
from tests.support.clock import START

_WORK_SECONDS = (0.0005, 0.01)
# Were it none, a wait too short to change the clock would be repeated for ever.
_TURN_SECONDS = 1e-5


class _Skipping(selectors.SelectSelector):
    """Where a real one would wait, it moves the time on."""

    time = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits for another"
        self.time += max(timeout, _TURN_SECONDS)
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self, chance):
        self._skipping = _Skipping()
        self._chance = chance
        self._thread_free_at = 0.0
        super().__init__(self._skipping)

    def time(self):
        return self._skipping.time

    def run_in_executor(self, _executor, work, *arguments):
        """As one thread would: in order, each a moment later, and not at all if it is cancelled first."""
        outcome = self.create_future()

        def run():
            if not outcome.cancelled():
                try:
                    outcome.set_result(work(*arguments))
                except asyncio.CancelledError:
                    outcome.cancel()
                except Exception as error:
                    outcome.set_exception(error)

        self._thread_free_at = max(self._thread_free_at, self.time()) + self._chance.uniform(*_WORK_SECONDS)
        self.call_at(self._thread_free_at, run)
        return outcome


class LoopClock(Clock):
    """Telegram has one that is right, and the bot one whose `error` changes when it is set."""

    error = 0.0

    def now(self):
        return START + self.monotonic() + self.error

    def monotonic(self):
        return asyncio.get_running_loop().time()

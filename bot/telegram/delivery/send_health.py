"""Notices when no message gets out any more."""

from bot.clock import Clock

_FAILING_AFTER = 20
# With nothing left to send, nothing can show that the trouble is over.
_FORGOTTEN_AFTER = 300


class SendHealth:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failures = 0
        self._first_at = self._last_at = 0.0

    @property
    def failing(self) -> bool:
        """One failure alone may be about its message."""
        now = self._clock.monotonic()
        return (
            self._failures > 1 and self._first_at + _FAILING_AFTER <= now < self._last_at + _FORGOTTEN_AFTER
        )

    def note_failure(self) -> None:
        now = self._clock.monotonic()
        if not self._failures or now >= self._last_at + _FORGOTTEN_AFTER:
            self._failures, self._first_at = 0, now
        self._failures += 1
        self._last_at = now

    def note_success(self) -> None:
        self._failures = 0

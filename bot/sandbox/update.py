"""One update, as it waits for the bot."""

from dataclasses import dataclass

from bot.sandbox.errors import Json


@dataclass(frozen=True, eq=False)
class Update:
    id: int
    body: Json
    expires: float
    queue: tuple[str, int]
    """A webhook gets the updates of one queue in order."""

"""Runs short pieces of work together, since a trip to the database costs more than a query does."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from bot.store.errors import StoreError

T = TypeVar("T")
Store = TypeVar("Store")

# A game's change that comes behind a batch waits for all of it.
_MOST_IN_BATCH = 32


class _Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


class Batches(Generic[Store]):
    """What arrives while one batch runs goes into the next, so a busy bot spends less on each piece.

    A piece that raises fails alone, and what it wrote stays. An error of the database fails its whole batch.
    """

    def __init__(self, run: Callable[[Callable[[Store], list[_Outcome]]], Awaitable[list[_Outcome]]]) -> None:
        self._run = run
        self._waiting: deque[tuple[Callable[[Store], Any], asyncio.Future[Any]]] = deque()
        self._running: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[Store], T]) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, answer))
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run_waiting())
        return await answer

    async def _run_waiting(self) -> None:
        try:
            while self._waiting:
                batch = [work for work, _ in islice(self._waiting, _MOST_IN_BATCH)]
                for outcome in await self._outcomes(batch):
                    _settle(self._waiting.popleft()[1], outcome)
        finally:
            while self._waiting:
                self._waiting.pop()[1].cancel()

    async def _outcomes(self, batch: list[Callable[[Store], Any]]) -> list[_Outcome]:
        try:
            return await self._run(lambda store: [_attempt(work, store) for work in batch])
        except Exception as error:
            return [_Outcome(error=error)] * len(batch)


def _attempt(work: Callable[[Store], Any], store: Store) -> _Outcome:
    try:
        return _Outcome(work(store))
    except StoreError:
        raise
    except Exception as error:
        return _Outcome(error=error)


def _settle(answer: asyncio.Future[Any], outcome: _Outcome) -> None:
    if answer.cancelled():
        return
    if outcome.error:
        answer.set_exception(outcome.error)
    else:
        answer.set_result(outcome.value)

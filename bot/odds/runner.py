"""Works out odds in other processes, under limits, so that no query holds up the bot or another user."""

import asyncio
import os
import pickle
import sys
from collections.abc import Hashable
from contextlib import suppress
from enum import StrEnum

from bot.dice import NotationError
from bot.odds.protocol import HEADER_BYTES, Answer, Query, framed

_START_SECONDS = 15
# icepool's caches only grow.
_QUERIES_IN_A_LIFE = 500


class Refusal(StrEnum):
    """Each value is the key of its message."""

    BUSY = "odds.refusal.busy"
    ALREADY_ASKED = "odds.refusal.already_asked"
    FAILED = "odds.refusal.failed"


class OddsRefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class OddsRunner:
    """No process starts before a query needs it. `waiting` queries may queue; `seconds` limits each."""

    def __init__(self, workers: int = 2, waiting: int = 8, seconds: float = 5) -> None:
        self._workers = [_Worker() for _ in range(workers)]
        # Last in, first out: the worker that is already running is the one to use.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._capacity = workers + waiting
        self._seconds = seconds
        self._asking: set[Hashable] = set()

    @property
    def pids(self) -> list[int]:
        return [worker.process.pid for worker in self._workers if worker.process]

    async def ask(self, text: str, user: Hashable, *, picture: bool = False) -> Answer:
        """Raises `NotationError` or `OddsRefusedError`. `user` is anything that tells askers apart."""
        if user in self._asking:
            raise OddsRefusedError(Refusal.ALREADY_ASKED)
        if len(self._asking) >= self._capacity:
            raise OddsRefusedError(Refusal.BUSY)
        self._asking.add(user)
        try:
            worker = await self._idle.get()
            try:
                reply = await worker.ask(Query(text, picture, self._seconds))
            finally:
                self._idle.put_nowait(worker)
        finally:
            self._asking.remove(user)
        if isinstance(reply, NotationError):
            raise reply
        return reply

    async def close(self) -> None:
        """Ends the workers. Queries in hand, and any later ones, are refused."""
        await asyncio.gather(*(worker.close() for worker in self._workers))


class _Worker:
    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None
        self._queries = 0
        self._closed = False
        self._in_use = asyncio.Lock()

    async def ask(self, query: Query) -> Answer | NotationError:
        async with self._in_use:
            try:
                # The worker keeps to the query's limit itself; this is for one that is stuck or stopped.
                async with asyncio.timeout(query.seconds + _START_SECONDS):
                    return await self._exchange(await self._running(), query)
            except (OSError, asyncio.IncompleteReadError):
                await self._stop()
                raise OddsRefusedError(Refusal.FAILED) from None
            except asyncio.CancelledError:
                # Its answer would otherwise go to the next asker.
                await self._stop()
                raise

    async def close(self) -> None:
        self._closed = True
        self._kill()
        async with self._in_use:
            await self._stop()

    async def _running(self) -> asyncio.subprocess.Process:
        if self.process and (self.process.returncode is not None or self._queries >= _QUERIES_IN_A_LIFE):
            await self._stop()
        if self.process is None and not self._closed:
            self.process, self._queries = await _start(), 0
        if self.process is None or self._closed:
            raise OddsRefusedError(Refusal.BUSY)
        return self.process

    async def _exchange(self, process: asyncio.subprocess.Process, query: Query) -> Answer | NotationError:
        assert process.stdin and process.stdout
        self._queries += 1
        process.stdin.write(framed(query))
        length = int.from_bytes(await process.stdout.readexactly(HEADER_BYTES))
        reply: Answer | NotationError = pickle.loads(await process.stdout.readexactly(length))
        return reply

    def _kill(self) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                self.process.kill()

    async def _stop(self) -> None:
        self._kill()
        process, self.process = self.process, None
        if process:
            # Reading to the end lets the pipes close.
            await process.communicate()


async def _start() -> asyncio.subprocess.Process:
    # Enough to find the same code and libraries, and none of the bot's secrets.
    environment = {"PYTHONPATH": os.pathsep.join(sys.path)}
    environment |= {
        name: os.environ[name] for name in ("LD_LIBRARY_PATH", "PYTHONHOME") if name in os.environ
    }
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.odds.worker"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env=environment,
        # Ctrl-C is for the bot, which finishes the work in hand first.
        start_new_session=True,
    )

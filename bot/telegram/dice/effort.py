"""Keeps long notation, which can take a tenth of a second to read and roll, off the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Handing over to a thread costs more than an everyday roll does.
_LONGEST_ON_THE_LOOP = 100


async def worked_out(work: Callable[[str], T], text: str) -> T:
    return work(text) if len(text) <= _LONGEST_ON_THE_LOOP else await asyncio.to_thread(work, text)

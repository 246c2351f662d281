"""The games' pictures: each is uploaded once, and then sent by the id that Telegram gave it."""

import asyncio
from collections.abc import Awaitable, Callable

from aiogram.types import BufferedInputFile, InputFile
from cachetools import TTLCache

from bot.bundled import bundled
from bot.clock import Clock
from bot.telegram.failures import CallError, Failure

_WAIT_FOR_UPLOAD = 3
_BARRED_SECONDS = 15 * 60
_REMEMBERED_CHATS = 20_000


class Pictures:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._file_ids: dict[str, str] = {}
        self._uploads: dict[str, asyncio.Future[None]] = {}
        self._barred: TTLCache[int, None] = TTLCache(_REMEMBERED_CHATS, _BARRED_SECONDS, clock.monotonic)

    def are_barred(self, chat_id: int) -> bool:
        """Whether that chat has lately refused one. Every refusal costs a turn of its minute."""
        return chat_id in self._barred

    async def send(
        self, name: str, chat_id: int, send: Callable[[InputFile | str], Awaitable[object]]
    ) -> object:
        await self._wait_for_upload(name)
        file_id = self._file_ids.get(name)
        try:
            return await (send(file_id) if file_id else self._upload(name, send))
        except CallError as error:
            if error.failure is Failure.MEDIA_BARRED:
                self._barred[chat_id] = None
            elif error.failure is Failure.NO_PICTURE:
                self._file_ids.pop(name, None)
            raise

    async def _wait_for_upload(self, name: str) -> None:
        """Not for long, since the chat that it goes to may hang."""
        if upload := self._uploads.get(name):
            patience = asyncio.ensure_future(self._clock.sleep(_WAIT_FOR_UPLOAD))
            try:
                await asyncio.wait([upload, patience], return_when=asyncio.FIRST_COMPLETED)
            finally:
                patience.cancel()

    async def _upload(self, name: str, send: Callable[[InputFile], Awaitable[object]]) -> object:
        path = bundled("pictures") / f"{name}.jpg"
        done = self._uploads[name] = asyncio.get_running_loop().create_future()
        try:
            sent = await send(BufferedInputFile(path.read_bytes(), path.name))
            match sent:
                case {"photo": [*_, {"file_id": largest}]}:
                    self._file_ids[name] = largest
            return sent
        finally:
            done.set_result(None)
            self._uploads.pop(name, None)

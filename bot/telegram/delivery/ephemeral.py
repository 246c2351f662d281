"""Messages in a group that one member alone sees, where the Bot API server knows of them."""

import math

from aiogram.methods import DeleteMessage, SendMessage
from aiogram.types import EphemeralMessageParameters

from bot.clock import Clock
from bot.telegram.api import Api

_TRY_AGAIN_AFTER = 3600


class EphemeralMessages:
    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self._unknown_until = -math.inf

    async def send(self, message: SendMessage, receiver: int, press_id: str | None = None) -> int | None:
        """The ephemeral message's id, or None if there can be none.

        Never send a secret this way: a server older than 10.3 posts the message for everyone. Send something
        harmless and edit the secret in, which such a server cannot do.
        """
        if self._clock.monotonic() < self._unknown_until:
            return None
        address = EphemeralMessageParameters(receiver_user_id=receiver, callback_query_id=press_id)
        sent = await self._api.attempt(message.model_copy(update={"ephemeral_message_parameters": address}))
        if sent and sent.ephemeral_message_id is None:
            self._unknown_until = self._clock.monotonic() + _TRY_AGAIN_AFTER
            self._api.fire(DeleteMessage(chat_id=message.chat_id, message_id=sent.message_id))
        return sent.ephemeral_message_id if sent else None

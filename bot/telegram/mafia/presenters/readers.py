"""The chats that an audience reads, each with its language."""

from collections.abc import Callable, Container

from markupsafe import Markup
from msgspec.structs import replace

from bot.hosting.messages import Keyboard, OutgoingMessage
from bot.hosting.room import Room
from bot.i18n import translator
from bot.mafia import Audience, Closure, Crowd, Option
from bot.telegram.mafia.views.packing import fits_caption
from bot.telegram.mafia.views.phrases import Phrases


def addressed(room: Room, chat_id: int, html: Markup, keyboard: Keyboard | None = None) -> OutgoingMessage:
    if chat_id != room.chat_id:
        return OutgoingMessage(chat_id, str(html), keyboard or None)
    return OutgoingMessage(chat_id, str(html), keyboard or None, room.topic, room.comments_on)


class Readers:
    """A room's chats, or `only` some, each with the phrases of its language."""

    def __init__(self, room: Room, only: Container[int] | None = None) -> None:
        self._room = room
        self._only = only
        self._phrases: dict[str, Phrases] = {}

    def of(self, audience: Audience) -> list[int]:
        room = self._room
        if audience is Crowd.EVERYONE and room.group_id and room.public.closure is not Closure.CHAT_LOST:
            return [room.group_id] if self.wants(room.group_id) else []
        return [player for player in room.views.recipients(audience) if self.can_reach(player)]

    def wants(self, chat_id: int) -> bool:
        return self._only is None or chat_id in self._only

    def can_reach(self, player: int) -> bool:
        return self.wants(player) and player in self._room.people and not self._room.people[player].blocked

    def phrases(self, chat_id: int) -> Phrases:
        room = self._room
        language = room.language if chat_id == room.chat_id else room.people[chat_id].language
        if language not in self._phrases:
            self._phrases[language] = Phrases(room, translator(language))
        return self._phrases[language]

    def message(
        self, chat_id: int, html: Markup, keyboard: Keyboard | None = None, picture: str | None = None
    ) -> OutgoingMessage:
        """The picture is left out where pictures are off, or the text is too long for a caption."""
        message = addressed(self._room, chat_id, html, keyboard)
        is_shown = picture and self._room.public.rules[Option.PICTURES] and fits_caption(html)
        return replace(message, picture=picture) if is_shown else message

    def announce(self, say: Callable[[Phrases], Markup]) -> list[OutgoingMessage]:
        return [self.message(chat_id, say(self.phrases(chat_id))) for chat_id in self.of(Crowd.EVERYONE)]

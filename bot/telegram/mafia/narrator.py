"""Hands each room to the presenter of its way to play."""

from collections.abc import Callable, Container

from bot.hosting.messages import OutgoingMessage, Screen
from bot.hosting.room import Room
from bot.i18n import translator
from bot.mafia import Event, Mode, Said
from bot.telegram.mafia.presenters.chats import ChatPresenter
from bot.telegram.mafia.presenters.group import GroupPresenter
from bot.telegram.mafia.presenters.private import PrivatePresenter
from bot.telegram.mafia.presenters.readers import Readers, addressed
from bot.telegram.mafia.presenters.statements import tell_statements
from bot.telegram.mafia.presenters.table import TablePresenter


class Narrator:
    def __init__(self, deep_link: Callable[[str], str]) -> None:
        self._presenters: dict[Mode, ChatPresenter | TablePresenter] = {
            Mode.GROUP: GroupPresenter(deep_link),
            Mode.PRIVATE: PrivatePresenter(deep_link),
            Mode.PUBLIC: PrivatePresenter(deep_link),
            Mode.TABLE: TablePresenter(),
        }

    def tell(self, room: Room, events: list[Event]) -> list[OutgoingMessage]:
        talk = [event for event in events if isinstance(event, Said)]
        news: list[Event] = [event for event in events if not isinstance(event, Said)]
        return [*self._presenters[room.public.mode].tell(room, news), *tell_statements(room, talk)]

    def screens(self, room: Room, only: Container[int] | None = None) -> list[Screen]:
        return self._presenters[room.public.mode].screens(room, only)

    def answered(self, before: Room, events: list[Event]) -> list[Screen]:
        presenter = self._presenters[before.public.mode]
        return presenter.answered(before, events) if isinstance(presenter, ChatPresenter) else []

    def apologise(self, room: Room) -> list[OutgoingMessage]:
        # It must not depend on the state that has just caused an error.
        chats = (
            {room.chat_id: room.language} if room.chat_id else {i: p.language for i, p in room.people.items()}
        )
        return [
            addressed(room, chat_id, translator(language)("mafia.closed.error"))
            for chat_id, language in chats.items()
        ]

    def report_loss(self, room: Room, chat_id: int) -> OutgoingMessage:
        readers = Readers(room)
        return readers.message(chat_id, readers.phrases(chat_id).t("mafia.message_lost"))

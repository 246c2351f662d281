"""A game face to face: one message on the moderator's phone says everything."""

from collections.abc import Container

from bot.hosting.messages import DELETED, OutgoingMessage, Screen
from bot.hosting.room import Room
from bot.mafia import Event
from bot.telegram.mafia.table.keys import table_phrases
from bot.telegram.mafia.table.pages import current_page, table_message


class TablePresenter:
    def tell(self, room: Room, events: list[Event]) -> list[OutgoingMessage]:
        return []

    def screens(self, room: Room, only: Container[int] | None) -> list[Screen]:
        phrases = table_phrases(room)
        message = table_message(room, current_page(phrases))
        return [
            Screen(
                f"table:{room.postings}",
                message,
                str(phrases.t("table.moved")),
                holds_clock=False,
                afterwards=DELETED,
            )
        ]

"""A game in a group: one board for everyone there, and prompts in private or for one member's eyes."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.hosting.messages import DELETED, Ephemeral, Keyboard, OutgoingMessage, Screen
from bot.hosting.room import Room
from bot.mafia import Event
from bot.telegram.mafia.presenters.chats import ChatPresenter
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.mafia.views.board import shared_keyboard
from bot.telegram.mafia.views.lobby import lobby_keyboard, lobby_text
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.prompts import prompts
from bot.telegram.mafia.views.speeches import speakers_button


class GroupPresenter(ChatPresenter):
    def _lobby(self, phrases: Phrases, chat_id: int) -> tuple[Markup, Keyboard]:
        return lobby_text(phrases, invitation=None), lobby_keyboard(phrases, reader=None)

    def _board_keyboard(self, phrases: Phrases, chat_id: int) -> Keyboard:
        return [*speakers_button(phrases), *shared_keyboard(phrases)]

    def _prompts(self, room: Room, readers: Readers, latest: Sequence[Event] = ()) -> Iterator[Screen]:
        yield from super()._prompts(room, readers, latest)
        for player in room.public.people:
            shown = room.people[player].prompts_in_group
            if not (shown and room.group_id and readers.wants(player)):
                continue
            phrases = readers.phrases(player)
            for prompt in prompts(phrases, player, private_chat=self._deep_link("game")):
                if prompt.name in shown:
                    place = Ephemeral(room.group_id, shown[prompt.name])
                    message = OutgoingMessage(player, str(prompt.html), prompt.keyboard, ephemeral=place)
                    name = f"in group:{prompt.name}:{place.message_id}"
                    # The private prompt keeps the record of what was chosen.
                    yield Screen(name, message, str(phrases.heading()), holds_clock=False, afterwards=DELETED)

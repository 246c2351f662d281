"""A private or public game: each person has a board of their own, in their language."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.telegram.mafia.presenters.chats import ChatPresenter
from bot.telegram.mafia.views.board import own_keyboard
from bot.telegram.mafia.views.lobby import lobby_keyboard, lobby_text
from bot.telegram.mafia.views.phrases import Phrases


class PrivatePresenter(ChatPresenter):
    def _lobby(self, phrases: Phrases, chat_id: int) -> tuple[Markup, Keyboard]:
        invitation = phrases.room.code and self._deep_link(f"code-{phrases.room.code}")
        return lobby_text(phrases, invitation), lobby_keyboard(phrases, chat_id)

    def _board_keyboard(self, phrases: Phrases, chat_id: int) -> Keyboard:
        return own_keyboard(phrases, chat_id)

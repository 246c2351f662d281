"""Who is asking, from where, and how to answer them."""

from dataclasses import dataclass

from aiogram.methods import EditMessageText, SendMessage
from aiogram.types import User
from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.hosting.room import Room, by_chat, by_person
from bot.hosting.runner import DeniedError
from bot.i18n import Translator, translator, without_tags
from bot.store.rooms import RoomLookup
from bot.telegram.delivery.methods import reply_markup, reply_to
from bot.telegram.delivery.replies import Asker, Outgoing
from bot.telegram.mafia.buttons import Binding
from bot.telegram.mafia.targets import find_target, pointed_at
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.updates.incoming import IncomingMessage, Press, thread_of, topic_of


@dataclass(frozen=True)
class Caller:
    """Someone who typed a command or pressed its button."""

    source: IncomingMessage | Press
    argument: str
    binding: Binding | None = None
    language: str | None = None
    """The group's, for answers that everyone there will read."""
    room: Room | None = None
    """As it was when a typed command arrived. A press reads it only if it must: ask `Games.find`."""
    confirmed: bool = False
    """They have been asked whether they mean it, and said yes."""

    @property
    def user(self) -> User:
        return self.source.user

    @property
    def t(self) -> Translator:
        return translator(self.language) if self.language else self.source.t

    @property
    def chat_id(self) -> int:
        message = self.source.query.message if isinstance(self.source, Press) else self.source.message
        return message.chat.id if message else self.user.id

    @property
    def topic(self) -> int | None:
        return topic_of(self.source.message) if self.source.message else None

    @property
    def private(self) -> bool:
        return self.chat_id == self.user.id

    @property
    def pressed(self) -> bool:
        return isinstance(self.source, Press)

    @property
    def anonymous(self) -> bool:
        return isinstance(self.source, IncomingMessage) and self.source.anonymous

    @property
    def lookup(self) -> RoomLookup:
        return by_person(self.user.id) if self.private else by_chat(self.chat_id)

    def target(self, phrases: Phrases) -> int:
        incoming = self.source
        pointed = (
            pointed_at(phrases, incoming, self.argument) if isinstance(incoming, IncomingMessage) else None
        )
        return find_target(phrases, self.argument, pointed)

    def tell(self, html: Markup, *, alert: bool = False) -> None:
        """A reply to a command, or a notice that only the presser sees."""
        if isinstance(self.source, Press):
            self.source.answer(without_tags(html), alert=alert)
        else:
            self.source.reply(html)

    def show(self, html: Markup, keyboard: Keyboard | None = None) -> None:
        """A message in the caller's chat, however they asked."""
        markup = reply_markup(keyboard)
        if isinstance(self.source, IncomingMessage):
            self.source.reply(html, markup)
        else:
            message = self.source.message
            self.post(
                SendMessage(
                    chat_id=self.chat_id,
                    message_thread_id=self.topic,
                    reply_parameters=reply_to(thread_of(message) if message else None),
                    text=str(html),
                    reply_markup=markup,
                )
            )

    def replace_shown(self, html: Markup, keyboard: Keyboard | None = None) -> None:
        """In place of the pressed message, or as the answer to a command."""
        message = self.source.editable if isinstance(self.source, Press) else None
        labels = [button.label for row in keyboard or () for button in row]
        if message is None:
            self.show(html, keyboard)
        elif message.text != without_tags(html) or labels != self._labels_shown():
            markup = reply_markup(keyboard)
            self.post(
                EditMessageText(
                    chat_id=self.chat_id, message_id=message.message_id, text=str(html), reply_markup=markup
                )
            )

    def _labels_shown(self) -> list[str]:
        keyboard = self.source.whole_keyboard() if isinstance(self.source, Press) else []
        return [button.text for row in keyboard for button in row]

    def post(self, method: Outgoing) -> None:
        source = self.source
        asker = None if self.private else Asker(self.user.id, source.t, alone=True)
        source.services.replies.post(self.chat_id, method, asker, source.traffic)

    def signpost(self, room: Room) -> Markup | None:
        """For a command whose effect shows in the game's chat, if it was typed somewhere else."""
        if not room.group_id or (self.pressed and not (self.confirmed and self.private)):
            return None
        if self.private:
            return self.t("mafia.see_group")
        return None if self.topic == room.topic else self.t("mafia.see_topic")

    def check_binding(self, room: Room) -> None:
        if self.binding and not self.binding.is_current(room.public):
            raise DeniedError(self.t("mafia.stale_button"))
        if self.binding and not self.binding.admits(room.public, self.user.id):
            raise DeniedError(self.t("mafia.foreign_button"))

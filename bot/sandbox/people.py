"""A person at a Telegram app. Each action takes effect at once; the bot's answer comes later."""

from collections.abc import Iterable
from typing import Any

from bot.sandbox.app_server import AppServer
from bot.sandbox.chats import Chat, PrivateChat
from bot.sandbox.content import MAX_TEXT, Content, compose
from bot.sandbox.errors import NotPossible, present
from bot.sandbox.groups import Group
from bot.sandbox.keyboards import Keyboard, start_parameter
from bot.sandbox.markup import Span
from bot.sandbox.members import Member
from bot.sandbox.messages import Message, Voice
from bot.sandbox.queries import InlineQuery, InlineResult, Press, Querying
from bot.sandbox.users import ANONYMOUS_ADMIN, User

MAX_INLINE_QUERY = 256


class Person(Querying):
    """Wherever a method takes a chat, leaving it out means the private chat with the bot."""

    def __init__(
        self,
        world: AppServer,
        user_id: int,
        name: str,
        username: str | None,
        language: str | None,
        started: bool,
    ) -> None:
        super().__init__(user_id, name, username, language)
        self.world = world
        self.private = PrivateChat(world, self, started=started)

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def sees(self, chat: Chat | None = None) -> list[Message]:
        """The chat as it stands on this person's screen, oldest first."""
        visible = [message for message in (chat or self.private).messages if message.is_visible_to(self)]
        stand_ins = {message.replaces: message for message in visible if message.replaces}
        return [stand_ins.get(message, message) for message in visible if not message.replaces]

    def received(self, chat: Chat | None = None) -> list[Message]:
        """The bot's messages among those."""
        return [message for message in self.sees(chat) if message.from_bot]

    def last(self, chat: Chat | None = None) -> Message:
        """The bot's latest message."""
        if not (received := self.received(chat)):
            raise NotPossible(f"{self.name} sees no message from the bot there")
        return received[-1]

    def say(
        self,
        text: str,
        chat: Chat | None = None,
        *,
        reply_to: Message | None = None,
        topic: int | None = None,
        mentions: Iterable[User] = (),
        forwarded_from: User | None = None,
        anonymous: bool = False,
    ) -> Message:
        """Each of `mentions` links the first place where that person's name stands in the text."""
        chat = chat or (self._chat_of(reply_to) if reply_to else self.private)
        content = _typed(text, mentions)
        if anonymous and not chat.member(self).is_admin:
            raise NotPossible("only an administrator can write anonymously")
        return self._post(
            chat,
            content,
            anonymous=anonymous,
            reply_to=reply_to,
            topic=topic,
            forwarded_from=forwarded_from,
            receiver=self.world.bot if self._is_ephemeral(content, chat, reply_to) else None,
        )

    def send_voice(self, chat: Chat | None = None, *, seconds: int = 3) -> Message:
        voice = Voice(f"voice-{self.world.next_serial()}", seconds)
        self.world.voices[voice.file_id] = voice
        return self._post(chat or self.private, Content(), voice=voice)

    def edit(self, message: Message, text: str) -> None:
        if message.sender is not self or message.via_bot:
            raise NotPossible("only its sender can edit a message")
        chat = self._chat_of(message)
        chat.revise(message, chat.draft(_typed(text, ())))

    def delete(self, message: Message) -> None:
        """The bot is not told: Telegram has no update for it."""
        chat = self._chat_of(message)
        own = chat is self.private or self in (message.sender, message.receiver)
        if not own and not chat.member(self).is_admin:
            raise NotPossible("only an administrator can delete the messages of others")
        chat.remove(message)

    def press(self, label: str, where: Message | Chat | None = None) -> Press:
        """Presses a button of this message, or of the chat's newest message that has the label."""
        messages = [where] if isinstance(where, Message) else self.sees(where)[::-1]
        for message in messages:
            if button := message.find_button(label):
                if button.data is None:
                    raise NotPossible(f"{button} sends the bot no press")
                return self.press_data(button.data, message)
        offered = [message.labels for message in messages if message.labels]
        raise NotPossible(f"{self.name} sees no button {label!r}, only {offered}")

    def press_data(self, data: str, message: Message) -> Press:
        """Sends any data, as an app with an outdated or altered keyboard can."""
        if not message.is_visible_to(self):
            raise NotPossible(f"{self.name} cannot see that message")
        press = Press(str(self.world.next_serial()), self, self.world.clock.now(), message, data)
        self.world.queries[press.id] = press
        self.world.updates.push("callback_query", press.to_json(), self.id)
        return press

    def follow(self, url: str | None) -> Message:
        """Opens a deep link to the bot and taps Start."""
        parameter = start_parameter(url or "", self.world.bot_username)
        if parameter is None:
            raise NotPossible(f"{url!r} is not a deep link to the bot")
        return self.say(f"/start {parameter}")

    def inline(self, text: str, chat: Chat | None = None) -> InlineQuery:
        world, now = self.world, self.world.clock.now()
        query = InlineQuery(
            str(world.next_serial()), self, now, chat or self.private, text[:MAX_INLINE_QUERY]
        )
        for audience in (self.id, None):
            cached = world.inline_cache.get((query.text, audience))
            if cached and now < cached.cached_until:
                query.answer, query.answered = cached, True
                return query
        world.queries[query.id] = query
        world.updates.push("inline_query", query.to_json(), self.id)
        return query

    def send_inline_result(self, query: InlineQuery, result: InlineResult) -> Message:
        message = self._post(query.chat, result.content, result.keyboard, via_bot=self.world.bot)
        chosen = {"result_id": result.id, "from": self.to_json(), "query": query.text}
        chosen |= present(inline_message_id=message.inline_message_id)
        self.world.updates.push("chosen_inline_result", chosen, self.id)
        return message

    def join(self, group: Group) -> None:
        group.add(self, by=self)

    def leave(self, group: Group) -> None:
        group.let_go(self)

    def block(self) -> None:
        self.private.set_member(Member(self.world.bot, "kicked"), by=self)

    def unblock(self) -> None:
        self.private.set_member(Member(self.world.bot), by=self)

    def refuse_voice_notes(self) -> None:
        self.private.refuses_voice = True

    def delete_account(self) -> None:
        self.private.deactivated = True

    def _chat_of(self, message: Message) -> Chat:
        return self.world.chats[message.chat.id]

    def _post(
        self,
        chat: Chat,
        content: Content,
        keyboard: Keyboard = (),
        *,
        anonymous: bool = False,
        **details: Any,
    ) -> Message:
        member = chat.member(self)
        if not member.is_present or (isinstance(chat, Group) and chat.migrated_to):
            raise NotPossible(f"{self.name} is not in that chat")
        if chat is self.private:
            if not chat.bot_member.is_present:
                raise NotPossible(f"{self.name} has blocked the bot")
            self.private.started = True
        if (topic := details.get("topic")) and chat.topics[topic].closed and not member.is_admin:
            raise NotPossible("the topic is closed")
        return chat.post(
            ANONYMOUS_ADMIN if anonymous or member.anonymous else self, content, keyboard, **details
        )

    def _is_ephemeral(self, content: Content, chat: Chat, reply_to: Message | None) -> bool:
        if reply_to and reply_to.receiver:
            return True
        name, addressee = content.command
        if not name or chat is self.private or addressee not in ("", self.world.bot_username.lower()):
            return False
        menu = self.world.profile.menu(self, chat)
        return any(entry["command"] == name and entry.get("is_ephemeral") for entry in menu)


def _typed(text: str, mentions: Iterable[User]) -> Content:
    links = []
    for user in mentions:
        start = text.index(user.name)
        links.append(Span("text_mention", start, start + len(user.name), {"user": user.to_json()}))
    content = compose(text, text, links)
    if not 0 < len(content.text) <= MAX_TEXT:
        raise NotPossible(f"a message has 1 to {MAX_TEXT} characters")
    return content

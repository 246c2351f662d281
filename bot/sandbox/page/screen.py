"""Describes what one person has on their screen, as JSON for the page to draw."""

from bot.i18n import LANGUAGES, translator
from bot.sandbox.chats import Chat
from bot.sandbox.content import MAX_TEXT
from bot.sandbox.errors import Json, present
from bot.sandbox.keyboards import Button, start_parameter
from bot.sandbox.messages import Message
from bot.sandbox.page.room import Room
from bot.sandbox.page.words import page_words
from bot.sandbox.people import Person
from bot.sandbox.users import User

MAX_SHOWN = 300
_EXCERPT_LENGTH = 120
_SUGGESTIONS = {
    "/roll 2d6+3": "chat.try.roll",
    "/full 4d6kh3": "chat.try.full",
    "/odds 2d6": "chat.try.odds",
    "@{bot} d20+5": "chat.try.inline",
    "/mafia": "chat.try.mafia",
}
_GROUP_SUGGESTIONS = _SUGGESTIONS | {"/mafia bots 6": "chat.try.bots"}


class Screen:
    def __init__(self, room: Room, viewer: Person, chat_name: str) -> None:
        self._room = room
        self._world = room.world
        self._viewer = viewer
        self._chat_name = chat_name
        self._say = translator(viewer.language)

    def to_json(self) -> Json:
        room, world, viewer, say = self._room, self._world, self._viewer, self._say
        chats = room.chats_of(viewer)
        chat = chats[self._chat_name]
        suggestions = _GROUP_SUGGESTIONS if chat is room.group else _SUGGESTIONS
        return {
            "language": say.language,
            "direction": "rtl" if say.right_to_left else "ltr",
            "languages": LANGUAGES,
            "words": page_words(say),
            "maxText": MAX_TEXT,
            "botUsername": world.bot_username,
            "me": self._user(viewer),
            "writingAs": say.plain("chat.writing_as", name=_isolated(viewer.name)),
            "people": [self._person(person) for person in room.people],
            "chat": self._chat_name,
            "chats": [self._chat(name, each) for name, each in chats.items()],
            "mustStart": chat is viewer.private and not viewer.private.started,
            "description": world.profile.description(viewer) if chat is viewer.private else "",
            "suggestions": [
                {"text": text.format(bot=world.bot_username), "hint": say.plain(key)}
                for text, key in suggestions.items()
            ],
            "commands": world.profile.menu(viewer, chat),
            "messages": [self._message(message) for message in viewer.sees(chat)[-MAX_SHOWN:]],
        }

    def _user(self, user: User) -> Json:
        return {"id": user.id, "name": user.name, "isBot": user.is_bot}

    def _person(self, person: Person) -> Json:
        unread = self._room.unread(person, person.private)
        return self._user(person) | {"language": person.language, "unread": unread}

    def _chat(self, name: str, chat: Chat) -> Json:
        group, seen = self._room.group, self._viewer.sees(chat)
        if chat is group:
            title, subtitle = group.title, self._say.plain("chat.members", n=len(group.members))
        else:
            title, subtitle = self._world.bot.name, self._say.plain("chat.private")
        return {
            "name": name,
            "title": title,
            "subtitle": subtitle,
            "preview": self._excerpt(seen[-1]) if seen else subtitle,
            "unread": self._room.unread(self._viewer, chat),
        }

    def _message(self, message: Message) -> Json:
        if message.service:
            return {"key": message.serial, "notice": self._excerpt(message)}
        replied, photo, via = message.reply_to, message.photo, message.via_bot
        return {
            "key": message.serial,
            "sender": self._user(message.sender),
            "date": message.date,
            "text": message.text,
            "excerpt": self._excerpt(message),
            "spans": [
                {"type": span.type, "start": span.start, "end": span.end}
                | span.details
                | self._link(span.details.get("url", message.text[span.start : span.end]))
                for span in message.content.spans
            ],
            "keyboard": [[self._button(button) for button in row] for row in message.keyboard],
        } | present(
            mine=message.sender is self._viewer,
            mentionsMe=self._viewer in message.mentioned,
            edited=len(message.history) > 1,
            ephemeral=message.receiver is not None,
            via=via and self._say.plain("chat.via", bot=_isolated(f"@{via.username}")),
            reply=replied
            and not replied.deleted
            and {"key": replied.serial, "name": replied.sender.name, "text": self._excerpt(replied)},
            photo=photo and {"id": photo.file_id, "width": photo.width, "height": photo.height},
            voiceSeconds=message.voice and message.voice.duration,
        )

    def _button(self, button: Button) -> Json:
        return button.to_json() | self._link(button.url or "")

    def _link(self, url: str) -> Json:
        group = f"https://t.me/c/{str(self._room.group.id).removeprefix('-100')}/"
        return present(
            deepLink=start_parameter(url, self._world.bot_username) and url, opensGroup=url.startswith(group)
        )

    def _excerpt(self, message: Message) -> str:
        if message.service:
            key = "chat.joined" if "new_chat_members" in message.service else "chat.left"
            return self._say.plain(key, name=_isolated(message.sender.name))
        if not message.text:
            return self._say.plain("chat.voice" if message.voice else "chat.picture")
        letters = list(message.text)
        for span in message.content.spans:
            if span.type == "spoiler":
                letters[span.start : span.end] = "░" * (span.end - span.start)
        return "".join(letters[:_EXCERPT_LENGTH]).partition("\n")[0]


def _isolated(name: str) -> str:
    """Keeps a name in another direction from reordering the sentence around it."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"

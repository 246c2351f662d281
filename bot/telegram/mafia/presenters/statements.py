"""Sends statements as talk: it waits behind the game's own messages, and what waits together is bundled."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from bot.hosting.messages import OutgoingMessage
from bot.hosting.room import Room
from bot.mafia import Crowd, OpenChannel, Said, events
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.mafia.views.statements import spoken


def tell_statements(room: Room, talk: Iterable[Said]) -> Iterator[OutgoingMessage]:
    readers = Readers(room)
    for (speaker, audience), run in groupby(talk, lambda each: (each.statement.speaker, each.audience)):
        statements = [each.statement for each in run]
        key = f"mafia.talk.line.{audience.faction if isinstance(audience, events.Team) else OpenChannel.DAY}"
        if audience is Crowd.EVERYONE and not room.public[speaker].alive:
            key = "talk.last_words"
        for chat_id in readers.of(audience):
            if chat_id == room.group_id or speaker not in room.people[chat_id].mutes:
                phrases = readers.phrases(chat_id)
                line = phrases.t(key, name=phrases.seated(speaker), text=spoken(phrases, statements))
                yield replace(readers.message(chat_id, line), relayed=True)

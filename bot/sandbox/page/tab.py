"""One browser tab: carries out its person's actions and keeps its screen up to date."""

import asyncio
import json
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.i18n import LANGUAGES
from bot.sandbox.chats import Chat
from bot.sandbox.errors import Json, NotPossible
from bot.sandbox.messages import Message
from bot.sandbox.page.room import Room
from bot.sandbox.page.screen import Screen
from bot.sandbox.queries import InlineQuery, Press

_MAX_UNANSWERED = 50


class Tab:
    def __init__(self, room: Room, socket: web.WebSocketResponse, person_id: str, chat_name: str) -> None:
        self._room = room
        self._socket = socket
        self._open(person_id, chat_name)
        self._presses: deque[Press] = deque(maxlen=_MAX_UNANSWERED)
        self._inline: InlineQuery | None = None
        self._inline_shown = False
        self._refused = False
        self._shown: Json = {}
        self._outdated = asyncio.Event()

    async def run(self) -> None:
        watchers = self._room.world.watchers
        watchers.add(self._outdated.set)
        self._outdated.set()
        drawing = asyncio.create_task(self._keep_drawing())
        try:
            async for frame in self._socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(frame.data)
        finally:
            watchers.discard(self._outdated.set)
            drawing.cancel()

    @property
    def _chat(self) -> Chat:
        return self._room.chats_of(self._person)[self._chat_name]

    def _open(self, person_id: str, chat_name: str) -> None:
        """An address from an earlier run may name someone who is gone: the first person stands in."""
        people = self._room.people
        self._person = next((person for person in people if str(person.id) == person_id), people[0])
        self._chat_name = chat_name if chat_name in self._room.chats_of(self._person) else "group"

    def _receive(self, frame: str) -> None:
        try:
            self._act(json.loads(frame))
        except (NotPossible, ValueError):
            self._refused = True
        self._outdated.set()

    def _act(self, action: object) -> None:
        person = self._person
        match action:
            case {"do": "open", "person": int(person_id), "chat": str(chat_name)}:
                self._open(str(person_id), chat_name)
            case {"do": "say", "text": str(text), "replyTo": int(key)}:
                person.say(text, self._chat, reply_to=self._find(key))
            case {"do": "say", "text": str(text)}:
                person.say(text, self._chat)
            case {"do": "voice"}:
                person.send_voice(self._chat)
            case {"do": "press", "message": int(key), "data": str(data)} if message := self._find(key):
                self._presses.append(person.press_data(data, message))
            case {"do": "follow", "url": str(url)}:
                self._follow(url)
            case {"do": "inline", "query": str(text)}:
                self._inline, self._inline_shown = person.inline(text, self._chat), False
            case {"do": "choose", "query": str(query_id), "index": int(index)} if (
                self._inline and self._inline.id == query_id and 0 <= index < len(self._inline.results)
            ):
                self._inline.choose(index)
                self._inline = None
            case {"do": "add", "name": str(name)}:
                self._person = self._room.add_person(name.strip(), person.language or "en")
            case {"do": "language", "language": str(language)} if language in LANGUAGES:
                person.language = language
                self._room.world.changed()
            case _:
                raise NotPossible("no such action")

    def _find(self, key: int) -> Message | None:
        return next((message for message in self._person.sees(self._chat) if message.serial == key), None)

    def _follow(self, url: str) -> None:
        self._person.follow(url)
        self._chat_name = "private"

    async def _keep_drawing(self) -> None:
        with suppress(ConnectionError):
            while await self._outdated.wait():
                self._outdated.clear()
                for event in [*self._answers(), *self._redraw()]:
                    await self._socket.send_json(event)

    def _answers(self) -> Iterator[Json]:
        if self._refused:
            self._refused = False
            yield {"event": "refused"}
        for press in [press for press in self._presses if press.answered]:
            self._presses.remove(press)
            if press.url and press.person is self._person:
                self._follow(press.url)
            button = {"message": press.message.serial, "data": press.data}
            yield {"event": "answer", "text": press.text, "alert": press.alert} | button
        if (query := self._inline) and query.answered and not self._inline_shown:
            self._inline_shown = True
            answer, bot = query.answer, self._room.world.bot_username
            yield {
                "event": "inline",
                "id": query.id,
                "query": query.text,
                "results": [{"title": each.title, "description": each.description} for each in query.results],
                "button": answer.button
                and {"label": answer.button, "url": f"https://t.me/{bot}?start={answer.start_parameter}"},
            }

    def _redraw(self) -> Iterator[Json]:
        self._room.mark_read(self._person, self._chat)
        screen = Screen(self._room, self._person, self._chat_name).to_json()
        if screen != self._shown:
            self._shown = screen
            yield {"event": "screen", "now": self._room.world.clock.now()} | screen

"""Decides where each audience's words go: to the group, or to each person in their own language."""

from collections.abc import Callable, Container, Iterator
from functools import cache, partial
from itertools import groupby

from markupsafe import Markup

from bot.hosting.messages import Ephemeral, Keyboard, OutgoingMessage, Screen
from bot.hosting.room import Room
from bot.i18n import translator
from bot.mafia.events import Audience, Closed, Crowd, Ended, Event, Joined, Seat
from bot.mafia.state import Closure
from bot.mafia.views import public_view, recipients
from bot.telegram.mafia.buttons import game_tag
from bot.telegram.mafia.table.pages import table_screen
from bot.telegram.mafia.views.board import board_keyboard, board_text, board_title
from bot.telegram.mafia.views.ending import play_again
from bot.telegram.mafia.views.lobby import commitment, lobby_keyboard, lobby_text, lobby_title
from bot.telegram.mafia.views.menus import menu_page
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.packing import packed
from bot.telegram.mafia.views.prompts import prompts
from bot.telegram.mafia.views.words import Words


def _addressed(room: Room, chat_id: int, html: Markup, keyboard: Keyboard | None = None) -> OutgoingMessage:
    if chat_id != room.chat_id:
        return OutgoingMessage(chat_id, str(html), keyboard or None)
    return OutgoingMessage(chat_id, str(html), keyboard or None, room.topic, room.comments_on)


class Readers:
    """A room's chats, or `only` some players', each with the words of its language."""

    def __init__(self, room: Room, only: Container[int] | None = None) -> None:
        self._room = room
        self._only = only
        self._words: dict[str, Words] = {}

    def of(self, audience: Audience) -> list[int]:
        room = self._room
        if audience is Crowd.EVERYONE and room.group_id and room.game.closure is not Closure.CHAT_LOST:
            return [room.group_id] if self._only is None else []
        return [player for player in recipients(room.game, audience) if self.can_reach(player)]

    def wants(self, player: int) -> bool:
        return self._only is None or player in self._only

    def can_reach(self, player: int) -> bool:
        return self.wants(player) and player in self._room.people and not self._room.people[player].blocked

    def words(self, chat_id: int) -> Words:
        room = self._room
        language = room.language if chat_id == room.chat_id else room.people[chat_id].language
        if language not in self._words:
            self._words[language] = Words(room, translator(language))
        return self._words[language]

    def message(self, chat_id: int, html: Markup, keyboard: Keyboard | None = None) -> OutgoingMessage:
        return _addressed(self._room, chat_id, html, keyboard)

    def announce(self, say: Callable[[Words], Markup]) -> list[OutgoingMessage]:
        return [self.message(chat_id, say(self.words(chat_id))) for chat_id in self.of(Crowd.EVERYONE)]


class Narrator:
    def __init__(self, deep_link: Callable[[str], str]) -> None:
        self._deep_link = deep_link

    def tell(self, room: Room, events: list[Event]) -> list[OutgoingMessage]:
        if room.table:
            return []  # its one screen says everything
        readers = Readers(room)
        outgoing = [
            readers.message(player, readers.words(player).t(f"mafia.joined.{room.game.mode}"))
            for event in events
            if isinstance(event, Joined)
            for player in readers.of(Seat(event.player))
        ]
        # What one audience hears at one time shares a message: a group takes only 20 a minute.
        for audience, run in groupby(events, lambda event: event.audience):
            outgoing += _news(readers, audience, list(run))
        return outgoing

    def screens(self, room: Room, only: Container[int] | None = None) -> list[Screen]:
        if room.table:
            return [table_screen(room)]
        if room.game.over:
            return []
        readers = Readers(room, only)
        if room.in_lobby:
            return [*self._lobbies(room, readers), *_menu(room, readers)]
        return [*_boards(room, readers), *_prompts(room, readers), *self._prompts_in_group(room, readers)]

    def apologise(self, room: Room) -> list[OutgoingMessage]:
        # It must not depend on the state that has just caused an error.
        chats = (
            {room.chat_id: room.language} if room.chat_id else {i: p.language for i, p in room.people.items()}
        )
        return [
            _addressed(room, chat_id, translator(language)("mafia.closed.error"))
            for chat_id, language in chats.items()
        ]

    def report_loss(self, room: Room, chat_id: int) -> OutgoingMessage:
        readers = Readers(room)
        return readers.message(chat_id, readers.words(chat_id).t("mafia.message_lost"))

    def _prompts_in_group(self, room: Room, readers: Readers) -> Iterator[Screen]:
        for player in room.game.people:
            shown = room.people[player.id].prompts_in_group
            if not (shown and room.group_id and readers.wants(player.id)):
                continue
            for prompt in prompts(readers.words(player.id), player.id, private_chat=self._deep_link("game")):
                if prompt.name in shown:
                    place = Ephemeral(room.group_id, shown[prompt.name])
                    message = OutgoingMessage(player.id, str(prompt.html), prompt.keyboard, ephemeral=place)
                    name = f"in group:{prompt.name}:{place.message_id}"
                    yield Screen(name, message, str(prompt.closing_text), holds_clock=False)

    def _lobbies(self, room: Room, readers: Readers) -> Iterator[Screen]:
        invitation = room.code and self._deep_link(f"code-{room.code}")
        for chat_id in readers.of(Crowd.EVERYONE):
            words = readers.words(chat_id)
            keyboard = lobby_keyboard(words, _sole_reader(room, chat_id))
            yield Screen(
                _board_name(room, chat_id),
                readers.message(chat_id, lobby_text(words, invitation), keyboard),
                # The commitment stays in the chat, to be compared with the proof.
                closing_text=str(words.lines(lobby_title(words), commitment(words))),
            )


def _news(readers: Readers, audience: Audience, events: list[Event]) -> Iterator[OutgoingMessage]:
    say = cache(partial(_messages, events))
    offers_rematch = any(
        isinstance(event, Ended) or (isinstance(event, Closed) and event.reason is Closure.LAPSED)
        for event in events
    )
    for chat_id in readers.of(audience):
        words = readers.words(chat_id)
        messages = say(words)
        for number, html in enumerate(messages, 1):
            keyboard = play_again(words) if offers_rematch and number == len(messages) else None
            yield readers.message(chat_id, html, keyboard)


def _messages(events: list[Event], words: Words) -> list[Markup]:
    return packed(words, (paragraph for event in events for paragraph in paragraphs(words, event)))


def _boards(room: Room, readers: Readers) -> Iterator[Screen]:
    if not (chats := readers.of(Crowd.EVERYONE)):
        return
    view = public_view(room.game)
    text = cache(lambda words: board_text(words, view))
    for chat_id in chats:
        words = readers.words(chat_id)
        keyboard = board_keyboard(words, view, _sole_reader(room, chat_id))
        message = readers.message(chat_id, text(words), keyboard)
        yield Screen(_board_name(room, chat_id), message, closing_text=str(board_title(words, view)))


def _prompts(room: Room, readers: Readers) -> Iterator[Screen]:
    for player in room.game.people:
        if readers.can_reach(player.id):
            for prompt in prompts(readers.words(player.id), player.id):
                yield Screen(
                    f"prompt:{game_tag(room.game)}:{room.people[player.id].postings}:{prompt.name}",
                    readers.message(player.id, prompt.html, prompt.keyboard),
                    str(prompt.closing_text),
                    # By day only some roles are asked, so waiting for them would tell the group something.
                    holds_clock=player.alive and not room.game.phase.is_day,
                )


def _menu(room: Room, readers: Readers) -> Iterator[Screen]:
    menu = room.menu
    if menu and (menu.chat_id == room.chat_id or room.game.find(menu.chat_id)):
        words = readers.words(menu.chat_id)
        message = readers.message(menu.chat_id, *menu_page(words, menu.page))
        yield Screen(f"menu:{menu.posting}", message, str(words.t("mafia.menu.closed")))


def _sole_reader(room: Room, chat_id: int) -> int | None:
    return None if chat_id == room.group_id else chat_id


def _board_name(room: Room, chat_id: int) -> str:
    """A new name is a new message, which notifies people where an edit would not."""
    phase = room.game.phase
    postings = room.postings if chat_id == room.group_id else room.people[chat_id].postings
    return f"board:{game_tag(room.game)}:{phase.serial}:{phase.reminded}:{postings}"

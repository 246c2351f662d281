"""What a game in a group and one in private chats have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache

from markupsafe import Markup
from msgspec.structs import replace

from bot.hosting.messages import DELETED, Afterwards, Keyboard, OutgoingMessage, Screen
from bot.hosting.room import Room
from bot.mafia import Chose, Crowd, Event
from bot.telegram.mafia.buttons import game_tag
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.mafia.presenters.telling import tell
from bot.telegram.mafia.views.board import board_text
from bot.telegram.mafia.views.links import back_to_group
from bot.telegram.mafia.views.lobby import commitment, lobby_title
from bot.telegram.mafia.views.menus import menu_page
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.prompts import prompts
from bot.telegram.mafia.views.speeches import is_group_speech
from bot.telegram.mafia.views.tellings import board_picture


class ChatPresenter(ABC):
    def __init__(self, deep_link: Callable[[str], str]) -> None:
        self._deep_link = deep_link

    @abstractmethod
    def _lobby(self, phrases: Phrases, chat_id: int) -> tuple[Markup, Keyboard]: ...

    @abstractmethod
    def _board_keyboard(self, phrases: Phrases, chat_id: int) -> Keyboard: ...

    def tell(self, room: Room, events: list[Event]) -> list[OutgoingMessage]:
        return tell(room, events)

    def answered(self, before: Room, events: list[Event]) -> list[Screen]:
        choosers = {event.player for event in events if isinstance(event, Chose)}
        if before.in_lobby or not choosers:
            return []
        return list(self._prompts(before, Readers(before, choosers), events))

    def screens(self, room: Room, only: Container[int] | None) -> list[Screen]:
        if room.public.over:
            return []
        readers = Readers(room, only)
        if room.in_lobby:
            return [*self._lobbies(room, readers), *_menu(room, readers)]
        return [*self._boards(room, readers), *self._prompts(room, readers)]

    def _lobbies(self, room: Room, readers: Readers) -> Iterator[Screen]:
        for chat_id in readers.of(Crowd.EVERYONE):
            phrases = readers.phrases(chat_id)
            yield Screen(
                _board_name(room, chat_id),
                readers.message(chat_id, *self._lobby(phrases, chat_id)),
                # The commitment stays in the chat, to be compared with the proof.
                closing_text=str(phrases.lines(lobby_title(phrases), commitment(phrases))),
            )

    def _boards(self, room: Room, readers: Readers) -> Iterator[Screen]:
        text = cache(board_text)
        for chat_id in readers.of(Crowd.EVERYONE):
            phrases = readers.phrases(chat_id)
            keyboard = self._board_keyboard(phrases, chat_id)
            message = readers.message(chat_id, text(phrases), keyboard, board_picture(room.public))
            if _counts_votes(room):
                message = replace(message, gathers=True)
            # No edit takes a message's picture away, so a board that outgrows a caption is posted anew.
            name = _board_name(room, chat_id) + ":picture" * bool(message.picture)
            # Whatever is worth keeping, such as a vote's tally, is told as news.
            yield Screen(
                name, message, str(phrases.heading()), afterwards=DELETED, edited_for=_speech_basis(room)
            )

    def _prompts(self, room: Room, readers: Readers, latest: Sequence[Event] = ()) -> Iterator[Screen]:
        public = room.public
        for player in filter(readers.can_reach, public.people):
            phrases = readers.phrases(player)
            for prompt in prompts(phrases, player, latest=latest):
                yield Screen(
                    f"prompt:{game_tag(public)}:{room.people[player].postings}:{prompt.name}",
                    readers.message(player, prompt.html, prompt.keyboard),
                    str(prompt.record or phrases.heading()),
                    # By day only some roles are asked, so waiting for them would tell the group something.
                    holds_clock=public[player].alive and public.phase.is_night,
                    afterwards=Afterwards(
                        deleted=prompt.record is None,
                        keyboard=back_to_group(phrases) or None,
                        essential=prompt.is_essential,
                        series=prompt.name,
                    ),
                )


def _counts_votes(room: Room) -> bool:
    """A choice of several taps needs its next buttons at once."""
    public = room.public
    return bool(public.ballots) and public.floor is None and not room.draft_of(public.phase.subject)


def _speech_basis(room: Room) -> str | None:
    """A speech costs a group one message: only the clock or the seats can change its board."""
    public, phase = room.public, room.public.phase
    if not is_group_speech(public):
        return None
    return repr((phase.deadline, phase.overdue, public.living, room.draft_of(phase.subject)))


def _menu(room: Room, readers: Readers) -> Iterator[Screen]:
    menu = room.menu
    if menu and (menu.chat_id == room.chat_id or room.public.find(menu.chat_id)):
        phrases = readers.phrases(menu.chat_id)
        message = readers.message(menu.chat_id, *menu_page(phrases, menu.page))
        yield Screen(f"menu:{menu.posting}", message, str(phrases.t("mafia.menu.closed")), afterwards=DELETED)


def _board_name(room: Room, chat_id: int) -> str:
    """A new name is a new message, which notifies people where an edit would not."""
    phase = room.public.phase
    postings = room.postings if chat_id == room.group_id else room.people[chat_id].postings
    return f"board:{game_tag(room.public)}:{phase.serial}:{phase.reminded}:{postings}"

"""What every Mafia handler needs: who is asking, their rights, and a way to change their game."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from aiogram.methods import GetChatMember, SendChatAction, SendMessage
from aiogram.types import ResultChatMemberUnion, User
from cachetools import LRUCache
from markupsafe import Markup

from bot.hosting.host import DeniedError, Host, NoRoomError, Opening
from bot.hosting.letters import Keyboard
from bot.hosting.mishaps import note_presence
from bot.hosting.preferences import load_preferences
from bot.hosting.room import Room, chat_door, person_door
from bot.hosting.turn import Turn
from bot.i18n import Translator, translator, without_tags
from bot.mafia.commands import Command
from bot.mafia.refusals import Refused
from bot.store.rooms import Door
from bot.telegram.api import LOOKUP_TIMEOUT, CallError, Failure
from bot.telegram.delivery.courier import reply_markup
from bot.telegram.mafia.buttons import Binding
from bot.telegram.mafia.narrator import Readers
from bot.telegram.mafia.options import LANG
from bot.telegram.mafia.targets import find_target, pointed_at
from bot.telegram.mafia.views.words import Words
from bot.telegram.updates.incoming import IncomingMessage, Press, Services, topic_of


@dataclass(frozen=True)
class Caller:
    """Someone who typed a command or pressed its button."""

    source: IncomingMessage | Press
    argument: str
    binding: Binding | None = None
    language: str | None = None
    """The group's, for answers that everyone there will read."""
    room: Room | None = None
    """As it was when a typed command arrived. A press reads it only if it must: ask `Desk.find`."""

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
    def door(self) -> Door:
        return person_door(self.user.id) if self.private else chat_door(self.chat_id)

    def target(self, words: Words) -> int:
        incoming = self.source
        pointed = (
            pointed_at(words, incoming, self.argument) if isinstance(incoming, IncomingMessage) else None
        )
        return find_target(words, self.argument, pointed)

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
            message = SendMessage(
                chat_id=self.chat_id, message_thread_id=self.topic, text=str(html), reply_markup=markup
            )
            self.source.services.replies.post(self.chat_id, message)

    def signpost(self, room: Room) -> Markup | None:
        """For a command whose effect shows in the game's chat, if it was typed somewhere else."""
        if self.pressed or not room.group_id:
            return None
        if self.private:
            return self.t("mafia.see_group")
        return None if self.topic == room.topic else self.t("mafia.see_topic")

    def check_binding(self, room: Room) -> None:
        if self.binding and not self.binding.is_current(room.game):
            raise DeniedError(self.t("mafia.stale_button"))
        if self.binding and not self.binding.admits(room.game, self.user.id):
            raise DeniedError(self.t("mafia.foreign_button"))


@dataclass(frozen=True)
class Rights:
    """What the rules need to know of someone who asks as a host."""

    by: int | None
    admin: bool


Handler = Callable[["Desk", Caller], Awaitable[None]]
Deed = Callable[[Turn], Markup | None]
"""Changes the game, and gives the answer for the caller, if any."""


def is_present(member: ResultChatMemberUnion) -> bool:
    return member.status not in ("left", "kicked") and getattr(member, "is_member", True)


def may_delete(member: ResultChatMemberUnion) -> bool:
    return bool(getattr(member, "can_delete_messages", False))


def write_to(turn: Turn, player: int, say: Callable[[Words], Markup]) -> None:
    """In private, to someone whom the game's own news no longer reaches."""
    readers = Readers(turn.room)
    if readers.can_reach(player):
        turn.send(readers.letter(player, say(readers.words(player))))


class Desk:
    def __init__(self, services: Services, host: Host, *, public_games: bool) -> None:
        self.services = services
        self.host = host
        self.public_games = public_games
        self.guesses = services.throttle(8, 300)
        self.public_talk = services.throttle(6, 20)
        self.playing_groups: LRUCache[int, bool] = LRUCache(20_000)
        """Where this process last saw a game. Only a hint, to spare dice elsewhere a look at the database."""

    async def receive(self, incoming: IncomingMessage, argument: str) -> Caller:
        caller = Caller(incoming, argument)
        room = await self.host.look(caller.door)
        language = room.language if room and not caller.private else await self.saved_language(caller)
        return replace(caller, room=room, language=language)

    async def saved_language(self, caller: Caller) -> str | None:
        """What the group's admins have set, which also holds between games."""
        if caller.private:
            return None
        saved = await self.host.database.transact(lambda tx: load_preferences(tx, caller.chat_id))
        return str(saved[LANG]) if LANG in saved else None

    async def find(self, caller: Caller) -> Room | None:
        """A copy to read, which may be out of date: only `change` sees the room as it is."""
        return await self.host.look(caller.door) if caller.pressed else caller.room

    async def look(self, caller: Caller) -> Words:
        """The caller's game, in the caller's language."""
        room = await self.find(caller)
        if room is None:
            raise NoRoomError
        caller.check_binding(room)
        return Words(room, caller.t)

    async def change(
        self, caller: Caller, deed: Deed, door: Door | None = None, opening: Opening | None = None
    ) -> None:
        def act(turn: Turn) -> Markup | None:
            caller.check_binding(turn.room)
            if caller.private and caller.source.message:
                note_presence(turn, caller.user.id, blocked=False)
            try:
                return deed(turn)
            except Refused as refused:
                raise DeniedError(Words(turn.room, caller.t).refusal(refused)) from None

        answer = await self.host.change(door or caller.door, act, caller.source.update_id, opening)
        if not caller.private:
            self.playing_groups[caller.chat_id] = True
        if answer:
            caller.tell(answer)

    async def play(self, caller: Caller, command: Command) -> None:
        """For a command whose effect speaks for itself."""

        def play(turn: Turn) -> Markup | None:
            turn.play(command)
            return caller.signpost(turn.room)

        await self.change(caller, play)

    async def rights(self, caller: Caller) -> Rights:
        """Asks Telegram each time, since admins come and go."""
        incoming = caller.source
        if (
            isinstance(incoming, IncomingMessage)
            and incoming.message.sender_chat
            and incoming.message.sender_chat.id == caller.chat_id
        ):
            return Rights(None, admin=True)
        group_id = (await self.look(caller)).room.group_id if caller.private else caller.chat_id
        status = await self.status_in(group_id, caller.user.id) if group_id else None
        return Rights(caller.user.id, admin=status in ("creator", "administrator"))

    async def status_in(self, group_id: int, user_id: int) -> str | None:
        """None if the look-up failed."""
        member = await self.services.api.attempt(GetChatMember(chat_id=group_id, user_id=user_id))
        if member is None:
            return None
        return member.status if is_present(member) else "left"

    async def is_unreachable(self, user_id: int) -> bool:
        """True only when Telegram says so. The probe shows no more than a moment of "typing"."""
        try:
            await self.services.api.call(SendChatAction(chat_id=user_id, action="typing"), LOOKUP_TIMEOUT)
        except CallError as error:
            return error.failure is Failure.CHAT_GONE
        return False

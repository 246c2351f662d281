"""Reads and changes the game of whoever is asking."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from cachetools import LRUCache
from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.chat_events import note_presence
from bot.hosting.preferences import load_preferences
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError, GameRunner, NoRoomError, Opening
from bot.mafia.commands import Command
from bot.mafia.refusals import Refused
from bot.store.rooms import RoomLookup
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.narrator import Readers
from bot.telegram.mafia.options import LANG
from bot.telegram.mafia.throttles import Throttles
from bot.telegram.mafia.views.words import Words
from bot.telegram.updates.incoming import IncomingMessage, Services

Handler = Callable[["Games", Caller], Awaitable[None]]
GameAction = Callable[[RoomChange], Markup | None]
"""Changes the game, and gives the answer for the caller, if any."""


def write_to(change: RoomChange, player: int, say: Callable[[Words], Markup]) -> None:
    """In private, to someone whom the game's own news no longer reaches."""
    readers = Readers(change.room)
    if readers.can_reach(player):
        change.send(readers.message(player, say(readers.words(player))))


class Games:
    def __init__(self, services: Services, runner: GameRunner, *, public_games: bool) -> None:
        self.services = services
        self.runner = runner
        self.public_games = public_games
        self.throttles = Throttles(services)
        self.playing_groups: LRUCache[int, bool] = LRUCache(20_000)
        """Where this process last saw a game. Only a hint, to spare dice elsewhere a look at the database."""

    async def receive(self, incoming: IncomingMessage, argument: str) -> Caller:
        caller = Caller(incoming, argument)
        room = await self.runner.look(caller.lookup)
        language = room.language if room and not caller.private else await self.saved_language(caller)
        return replace(caller, room=room, language=language)

    async def saved_language(self, caller: Caller) -> str | None:
        """What the group's admins have set, which also holds between games."""
        if caller.private:
            return None
        saved = await self.runner.database.transact(lambda tx: load_preferences(tx, caller.chat_id))
        return str(saved[LANG]) if LANG in saved else None

    async def find(self, caller: Caller) -> Room | None:
        """A copy to read, which may be out of date: only `change` sees the room as it is."""
        return await self.runner.look(caller.lookup) if caller.pressed else caller.room

    async def look(self, caller: Caller) -> Words:
        """The caller's game, in the caller's language."""
        room = await self.find(caller)
        if room is None:
            raise NoRoomError
        caller.check_binding(room)
        return Words(room, caller.t)

    async def change(
        self,
        caller: Caller,
        action: GameAction,
        lookup: RoomLookup | None = None,
        opening: Opening | None = None,
    ) -> None:
        def act(change: RoomChange) -> Markup | None:
            caller.check_binding(change.room)
            if caller.private and caller.source.message:
                note_presence(change, caller.user.id, blocked=False)
            try:
                return action(change)
            except Refused as refused:
                raise DeniedError(Words(change.room, caller.t).refusal(refused)) from None

        answer = await self.runner.change(lookup or caller.lookup, act, caller.source.update_id, opening)
        if not caller.private:
            self.playing_groups[caller.chat_id] = True
        if answer:
            caller.tell(answer)

    async def play(self, caller: Caller, command: Command) -> None:
        """For a command whose effect speaks for itself."""

        def play(change: RoomChange) -> Markup | None:
            change.play(command)
            return caller.signpost(change.room)

        await self.change(caller, play)

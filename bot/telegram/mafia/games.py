"""Reads and changes the game of whoever is asking."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from cachetools import TTLCache
from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.chat_events import note_presence
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError, GameRunner, NoRoomError, Opening
from bot.mafia import Command, Refused
from bot.store.rooms import RoomLookup
from bot.telegram.delivery.pacer import Traffic
from bot.telegram.mafia.burial import BuriedLobbies
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.mafia.probes import Probes
from bot.telegram.mafia.throttles import Throttles
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.updates.incoming import IncomingMessage, Services

# Another worker may open a game, but cannot get it dealt this soon.
_NO_GAME_LASTS = 5
# A worker that gets every update knows when a game opens.
_NO_GAME_LASTS_ALONE = 900

Handler = Callable[["Games", Caller], Awaitable[None]]
GameAction = Callable[[RoomChange], Markup | None]
"""Changes the game, and gives the answer for the caller, if any."""


def write_to(change: RoomChange, player: int, say: Callable[[Phrases], Markup]) -> None:
    """In private, to someone whom the game's own news no longer reaches."""
    readers = Readers(change.room)
    if readers.can_reach(player):
        change.send(readers.message(player, say(readers.phrases(player))))


def _has_new_language(room: Room, caller: Caller) -> bool:
    person = None if room.table else room.people.get(caller.user.id)
    return bool(person and caller.user.language_code and person.language != caller.source.t.language)


def _follow_language(change: RoomChange, caller: Caller) -> None:
    """Telegram tells a player's language only with what they send."""
    if _has_new_language(change.room, caller):
        change.room.people[caller.user.id].language = caller.source.t.language


class Games:
    def __init__(self, services: Services, runner: GameRunner, *, public_games: bool, alone: bool) -> None:
        self.services = services
        self.runner = runner
        self.public_games = public_games
        self.throttles = Throttles(services)
        self.probes = Probes(services)
        self.buried_lobbies = BuriedLobbies(services.clock)
        self.groups_without_game: TTLCache[int, None] = TTLCache(
            20_000, _NO_GAME_LASTS_ALONE if alone else _NO_GAME_LASTS, services.clock.monotonic
        )
        """Spares dice and talk there a look at the database."""

    async def receive(self, incoming: IncomingMessage, argument: str) -> Caller:
        caller = Caller(incoming, argument)
        room = await self.runner.look(caller.lookup)
        if room and _has_new_language(room, caller):
            await self.runner.change_if_any(caller.lookup, lambda change: _follow_language(change, caller))
        language = (
            room.language
            if room and not caller.private
            else await self.services.languages.saved(caller.chat_id)
        )
        if room and not caller.private:
            self._rank(incoming, room)
        return replace(caller, room=room, language=language)

    def _rank(self, incoming: IncomingMessage, room: Room) -> None:
        """A player's question goes ahead of dice. An outsider's costs a running game no message."""
        if room.seats(incoming.user.id):
            if self.throttles.urgent_answers.allows(incoming.user.id):
                incoming.traffic = Traffic.ANSWER
        elif not room.in_lobby:
            incoming.traffic, incoming.concerns_sender_alone = Traffic.OUTSIDER, True

    async def find(self, caller: Caller) -> Room | None:
        """A copy to read, which may be out of date: only `change` sees the room as it is."""
        return await self.runner.look(caller.lookup) if caller.pressed else caller.room

    async def look(self, caller: Caller) -> Phrases:
        """The caller's game, in the caller's language."""
        room = await self.find(caller)
        if room is None:
            raise NoRoomError
        caller.check_binding(room)
        return Phrases(room, caller.t)

    async def change(
        self,
        caller: Caller,
        action: GameAction,
        lookup: RoomLookup | None = None,
        opening: Opening | None = None,
    ) -> None:
        def act(change: RoomChange) -> Markup | None:
            caller.check_binding(change.room)
            _follow_language(change, caller)
            if caller.private and caller.source.message:
                note_presence(change, caller.user.id, blocked=False)
            try:
                return action(change)
            except Refused as refused:
                raise DeniedError(Phrases(change.room, caller.t).refusal(refused)) from None

        answer = await self.runner.change(lookup or caller.lookup, act, caller.source.update_id, opening)
        self.groups_without_game.pop(caller.chat_id, None)
        if answer:
            caller.tell(answer)

    async def play(self, caller: Caller, command: Command) -> None:
        """For a command whose effect speaks for itself."""

        def play(change: RoomChange) -> Markup | None:
            change.play(command)
            return caller.signpost(change.room)

        await self.change(caller, play)

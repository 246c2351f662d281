"""A game whose saved data cannot be read is kept, since it may be mended. Nobody is trapped in it."""

from bot.hosting.room import by_person
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.entrances import bare_mafia
from bot.telegram.mafia.permissions import rights_of


async def answer(games: Games, caller: Caller, verb: str, room: bytes) -> None:
    """`/leave` frees a player, `/restart` from a player or an admin gives the game up, and all else waits."""
    transact, seat = games.runner.database.transact, by_person(caller.user.id)
    is_player = verb in ("leave", "restart") and await transact(lambda tx: tx.rooms.find(seat)) == room
    if verb == "leave" and is_player:
        await transact(lambda tx: tx.rooms.remove_lookups(room, [seat]))
        caller.tell(caller.t("mafia.left"))
    elif verb == "restart" and (is_player or (not caller.private and (await rights_of(games, caller)).admin)):
        await games.runner.discard(room)
        await bare_mafia(games, caller)
    else:
        caller.tell(caller.t("mafia.unreadable"), alert=True)

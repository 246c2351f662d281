"""Whether a caller has an admin's rights."""

from dataclasses import dataclass

from bot.hosting.runner import DeniedError
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.updates.incoming import IncomingMessage


@dataclass(frozen=True)
class Rights:
    """What the rules need to know of someone who asks as a host."""

    by: int | None
    admin: bool


async def rights_of(games: Games, caller: Caller) -> Rights:
    """An admin is checked each time, since admins come and go."""
    source = caller.source
    written_as = source.message.sender_chat if isinstance(source, IncomingMessage) else None
    if written_as and written_as.id == caller.chat_id:
        return Rights(None, admin=True)
    group_id = (await games.look(caller)).room.group_id if caller.private else caller.chat_id
    return Rights(caller.user.id, bool(group_id and await games.probes.is_admin(group_id, caller.user.id)))


async def require_admin(games: Games, caller: Caller) -> None:
    """Of the group in which they ask."""
    if caller.private or not (await rights_of(games, caller)).admin:
        raise DeniedError(caller.t("lobby.in_group" if caller.private else "lobby.admins_only"))

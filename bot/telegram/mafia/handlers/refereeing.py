"""Keeping a game going: more time, removing a player, starting over."""

from bot.hosting.host import DeniedError
from bot.hosting.turn import Turn
from bot.mafia.commands import Extend, Join, Remove, Restart, Validate
from bot.mafia.options import Mode
from bot.telegram.mafia.desk import Caller, Desk
from bot.telegram.mafia.options import Preferences
from bot.telegram.mafia.views.words import Words


async def extend(desk: Desk, caller: Caller) -> None:
    rights = await desk.rights(caller)
    await desk.play(caller, Extend(rights.by, admin=rights.admin))


async def validate(desk: Desk, caller: Caller) -> None:
    rights = await desk.rights(caller)

    def remove(turn: Turn) -> None:
        target = caller.target(Words(turn.room, caller.t))
        turn.play(Validate(rights.by, target, admin=rights.admin))

    await desk.change(caller, remove)


async def drop(desk: Desk, caller: Caller) -> None:
    words = await desk.look(caller)
    target, group_id = caller.target(words), words.room.group_id
    status = await desk.status_in(group_id, target) if group_id and target > 0 else "member"
    if status == "left" or (target > 0 and await desk.is_unreachable(target)):
        await desk.play(caller, Remove(target))
    else:
        key = "mafia.drop.present" if status else "mafia.drop.unknown"
        raise DeniedError(caller.t(key, name=words.name(target)))


async def restart(desk: Desk, caller: Caller) -> None:
    rights = await desk.rights(caller)

    def reopen(turn: Turn) -> None:
        room, old = turn.room, turn.room.game
        turn.play(Restart(rights.by, admin=rights.admin))
        if not room.game.over:
            return
        room.game, room.menu = Preferences.of(room).new_game(old.mode, turn.now), None
        # A group's members see the new lobby and can join it. In private chats they would be left outside.
        staying = [player.id for player in old.people if player.id == old.host or old.mode is not Mode.GROUP]
        for player in sorted(staying, key=lambda player: player != old.host):
            turn.play(Join(player))

    await desk.change(caller, reopen)

"""Keeping a game going: more time, removing a player, starting over."""

from markupsafe import Markup

from bot.hosting.host import DeniedError
from bot.hosting.turn import Turn
from bot.mafia.commands import Extend, Join, Remove, Restart, Validate
from bot.mafia.options import Mode
from bot.mafia.state import Game
from bot.telegram.mafia.desk import Caller, Desk, write_to
from bot.telegram.mafia.options import Preferences
from bot.telegram.mafia.views.words import Words


async def extend(desk: Desk, caller: Caller) -> None:
    rights = await desk.rights(caller)
    await desk.play(caller, Extend(rights.by, admin=rights.admin))


async def validate(desk: Desk, caller: Caller) -> None:
    rights = await desk.rights(caller)

    def remove(turn: Turn) -> Markup | None:
        target = caller.target(Words(turn.room, caller.t))
        turn.play(Validate(rights.by, target, admin=rights.admin))
        if all(player.id != target for player in turn.room.game.people):
            write_to(turn, target, lambda words: words.t("mafia.removed"))
        return caller.signpost(turn.room)

    await desk.change(caller, remove)


async def drop(desk: Desk, caller: Caller) -> None:
    words = await desk.look(caller)
    target, group_id = caller.target(words), words.room.group_id
    if words.game[target].gone:
        raise DeniedError(caller.t("mafia.refused.target_dead", name=words.name(target)))
    status = await desk.status_in(group_id, target) if group_id and target > 0 else "member"
    if status == "left" or (target > 0 and await desk.is_unreachable(target)):
        await desk.play(caller, Remove(target))
    else:
        key = "mafia.drop.present" if status else "mafia.drop.unknown"
        raise DeniedError(caller.t(key, name=words.name(target)))


async def restart(desk: Desk, caller: Caller) -> None:
    rights = await desk.rights(caller)

    def reopen(turn: Turn) -> Markup | None:
        room, old = turn.room, turn.room.game
        turn.play(Restart(rights.by, admin=rights.admin))
        if room.game.over:
            _open_lobby_after(turn, old)
        return caller.signpost(room)

    await desk.change(caller, reopen)


def _open_lobby_after(turn: Turn, old: Game) -> None:
    room = turn.room
    room.game, room.menu = Preferences.of(room).new_game(old.mode, turn.now), None
    # Another public lobby may have taken the listing since the deal.
    room.listing = None
    # A group's members see the new lobby and can join it. In private chats they would be left outside.
    for player in sorted(old.people, key=lambda player: player.id != old.host):
        person = room.people[player.id]
        if (player.id == old.host or old.mode is not Mode.GROUP) and not (
            person.blocked or person.left_group
        ):
            turn.play(Join(player.id))

"""Keeping a game going: more time, removing a player, starting over."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.runner import DeniedError
from bot.mafia.commands import Extend, Join, Remove, Restart, Validate
from bot.mafia.options import Mode
from bot.mafia.state import Game
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, write_to
from bot.telegram.mafia.handlers.joining import allow_new_lobby
from bot.telegram.mafia.options import Preferences
from bot.telegram.mafia.permissions import rights_of
from bot.telegram.mafia.views.words import Words


async def extend(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)
    await games.play(caller, Extend(rights.by, admin=rights.admin))


async def validate(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)

    def remove(change: RoomChange) -> Markup | None:
        target = caller.target(Words(change.room, caller.t))
        change.play(Validate(rights.by, target, admin=rights.admin))
        if not change.room.seats(target):
            write_to(change, target, lambda words: words.t("mafia.removed"))
        return caller.signpost(change.room)

    await games.change(caller, remove)


async def drop(games: Games, caller: Caller) -> None:
    words = await games.look(caller)
    target, group_id = caller.target(words), words.room.group_id
    if words.game[target].gone:
        raise DeniedError(caller.t("mafia.refused.target_dead", name=words.name(target)))
    must_be_member = words.room.comments_on is None  # anyone may comment on a channel's post
    status = (
        await games.probes.status_in(group_id, target)
        if must_be_member and group_id and target > 0
        else "member"
    )
    if status == "left" or (target > 0 and await games.probes.can_write_to(target) is False):
        await games.play(caller, Remove(target))
    else:
        key = "mafia.drop.present" if status else "mafia.drop.unknown"
        raise DeniedError(caller.t(key, name=words.name(target)))


async def restart(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)

    def reopen(change: RoomChange) -> Markup | None:
        room, old = change.room, change.room.game
        change.play(Restart(rights.by, admin=rights.admin))
        if room.game.over:
            if not old.dealt:
                allow_new_lobby(games, caller)
            _open_lobby_after(change, old)
        return caller.signpost(room)

    await games.change(caller, reopen)


def _open_lobby_after(change: RoomChange, old: Game) -> None:
    room = change.room
    room.game, room.menu = Preferences.of(room).new_game(old.mode, change.now), None
    # Another public lobby may have taken the listing since the deal.
    room.listing = None
    # A group's members see the new lobby and can join it. In private chats they would be left outside.
    for player in sorted(old.people, key=lambda player: player.id != old.host):
        person = room.people[player.id]
        if (player.id == old.host or old.mode is not Mode.GROUP) and not (
            person.blocked or person.left_group
        ):
            change.play(Join(player.id))

"""Keeping a game going: more time, removing a player, starting over, calling it off."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.preferences import Preferences
from bot.hosting.runner import DeniedError
from bot.mafia import Extend, Join, Mode, Period, PublicView, Remove, Restart, Validate
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.confirming import Question, require_confirmation
from bot.telegram.mafia.games import Games, write_to
from bot.telegram.mafia.handlers.evening import gather
from bot.telegram.mafia.handlers.joining import allow_new_lobby
from bot.telegram.mafia.permissions import rights_of
from bot.telegram.mafia.views.phrases import Phrases


async def extend(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)
    await games.play(caller, Extend(rights.by, admin=rights.admin))


async def validate(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)

    def remove(change: RoomChange) -> Markup | None:
        phrases, t = Phrases(change.room, caller.t), caller.t
        before, target = phrases.public, caller.target(phrases)
        change.play(Validate(rights.by, target, admin=rights.admin))
        if before.phase.period is not Period.LOBBY:
            asked = "remove" if not change.room.public[target].alive else "vote_remove"
            html = t(f"pace.confirm.{asked}", name=phrases.name(target))
            question = Question(html, t.plain("pace.yes.remove"), "validate", before[target].seat)
            require_confirmation(caller, before, question)
        else:
            write_to(change, target, lambda phrases: phrases.t("mafia.removed"))
        return caller.signpost(change.room)

    await games.change(caller, remove)


async def drop(games: Games, caller: Caller) -> None:
    phrases = await games.look(caller)
    target, group_id = caller.target(phrases), phrases.room.group_id
    if phrases.public[target].gone:
        raise DeniedError(caller.t("mafia.refused.target_dead", name=phrases.name(target)))
    must_be_member = phrases.room.comments_on is None  # anyone may comment on a channel's post
    status = (
        await games.probes.status_in(group_id, target)
        if must_be_member and group_id and target > 0
        else "member"
    )
    if status == "left" or (target > 0 and await games.probes.can_write_to(target) is False):
        await games.play(caller, Remove(target))
    else:
        key = "mafia.drop.present" if status else "mafia.drop.unknown"
        raise DeniedError(caller.t(key, name=phrases.name(target)))


async def restart(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)

    def reopen(change: RoomChange) -> Markup | None:
        room, old = change.room, change.room.public
        change.play(Restart(rights.by, admin=rights.admin))
        if _has_something_to_lose(old, caller):
            html = caller.t("pace.confirm.restart" if room.public.over else "pace.confirm.vote_restart")
            require_confirmation(caller, old, Question(html, caller.t.plain("pace.yes.restart"), "restart"))
        if room.public.over:
            if old.phase.period is Period.LOBBY:
                allow_new_lobby(games, caller)
            _open_lobby_after(change, old)
            gather(games, change, caller)
        return caller.signpost(room)

    await games.change(caller, reopen)


async def stop(games: Games, caller: Caller) -> None:
    rights = await rights_of(games, caller)

    def call_off(change: RoomChange) -> Markup | None:
        old, t = change.room.public, caller.t
        change.play(Restart(rights.by, reopens=False, admin=rights.admin))
        if _has_something_to_lose(old, caller):
            html = t("lobby.stop.confirm" if change.room.public.over else "lobby.stop.confirm_vote")
            require_confirmation(caller, old, Question(html, t.plain("lobby.stop.yes"), "stop"))
        return caller.signpost(change.room)

    await games.change(caller, call_off)


def _has_something_to_lose(public: PublicView, caller: Caller) -> bool:
    """Nothing is lost with a lobby that nobody else has joined."""
    return public.phase.period is not Period.LOBBY or bool(set(public.people) - {caller.user.id})


def _open_lobby_after(change: RoomChange, old: PublicView) -> None:
    room = change.room
    room.game = Preferences.of(room).new_room(old.mode, change.now, room.language).game
    room.menu, room.drafts, room.reposts = None, {}, 0
    # Another public lobby may have taken the listing since the deal.
    room.listing = None
    # A group's members see the new lobby and can join it. In private chats they would be left outside.
    for player in sorted(old.people, key=lambda player: player != old.host):
        person = room.people[player]
        if (player == old.host or old.mode is not Mode.GROUP) and not (person.blocked or person.left_group):
            change.play(Join(player))

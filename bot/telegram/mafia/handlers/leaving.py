"""Giving up a seat."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.room import Room
from bot.i18n import Translator
from bot.mafia import Leave, Option
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.confirming import Question, require_confirmation
from bot.telegram.mafia.games import Games, write_to
from bot.telegram.mafia.views.phrases import Phrases, lines


async def leave(games: Games, caller: Caller) -> None:
    def give_up_seat(change: RoomChange) -> Markup:
        room, t, player = change.room, caller.t, caller.user.id
        before, can_rejoin = room.public, room.in_lobby
        change.play(Leave(player))
        if not can_rejoin:
            html = lines(t, t("pace.confirm.leave"), _silence(room, t))
            require_confirmation(caller, before, Question(html, t.plain("pace.yes.leave"), "leave"))
            write_to(change, player, _farewell)
        return t("mafia.left")

    await games.change(caller, give_up_seat)


def _farewell(phrases: Phrases) -> Markup:
    silence = None if phrases.public.over else _silence(phrases.room, phrases.t)
    return phrases.lines(phrases.t("mafia.left"), silence)


def _silence(room: Room, t: Translator) -> Markup | None:
    """It does not ask whether the game goes on without them, since that may be a secret."""
    is_kept = room.group_id and room.may_delete and not room.public.rules[Option.DEAD_TALK]
    return t("pace.muted.left") if is_kept else None

"""Giving up a seat, and taking one back from a computer player."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.mafia import Back, Leave, Touch
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.confirming import Question, require_confirmation
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.views.farewell import silence
from bot.telegram.mafia.views.phrases import lines


async def leave(games: Games, caller: Caller) -> None:
    def give_up_seat(change: RoomChange) -> Markup | None:
        room, t = change.room, caller.t
        before, can_rejoin = room.public, room.in_lobby
        change.play(Leave(caller.user.id))
        if not can_rejoin:
            html = lines(t, t("pace.confirm.leave"), silence(room, t))
            require_confirmation(caller, before, Question(html, t.plain("pace.yes.leave"), "leave"))
        return t("mafia.left")

    await games.change(caller, give_up_seat)


async def come_back(games: Games, caller: Caller) -> None:
    def resume(change: RoomChange) -> Markup | None:
        return None if take_seat_back(change, caller.user.id) else caller.t("mafia.foreign_button")

    await games.change(caller, resume)


def take_seat_back(change: RoomChange, player: int) -> bool:
    """False unless a computer player had it."""
    seat = change.room.public.find(player)
    if seat is None or not seat.stand_in:
        return False
    change.play(Touch())
    change.play(Back(player))
    return True

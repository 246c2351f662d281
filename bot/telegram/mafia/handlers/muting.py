"""Hiding one player's relayed lines from oneself, in this game and the next."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.messages import Keyboard
from bot.hosting.runner import DeniedError
from bot.hosting.talk import save_mutes
from bot.mafia import Reason, Refused
from bot.telegram.mafia.buttons import Buttons, Lasts, game_tag, rows
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.updates.incoming import IncomingMessage

_MAX_KEPT = 100


async def mute(games: Games, caller: Caller) -> None:
    """Lists the others, or changes one. A button says which way, so that a second tap undoes nothing."""
    phrases, t = await games.look(caller), caller.t
    if phrases.room.chat_id:
        raise DeniedError(t("mafia.refused.wrong_mode"))
    replying = isinstance(caller.source, IncomingMessage) and caller.source.replied_to
    if not caller.argument and not replying:
        caller.show(*_listing(games, caller, phrases))
        return
    key, _, way = caller.argument.partition(" ") if caller.pressed else ("", "", "")
    target = _others(games, caller, phrases).get(key) if caller.pressed else caller.target(phrases)

    def change_mute(change: RoomChange) -> Markup:
        me = change.room.people[caller.user.id]
        if target is None or not change.room.public.find(target):
            raise Refused(Reason.NO_SUCH_PLAYER)
        if target == caller.user.id:
            raise Refused(Reason.NOT_YOURSELF)
        muted = way == "on" if way else target not in me.mutes
        me.mutes = [*(each for each in me.mutes if each != target), *[target] * muted][-_MAX_KEPT:]
        save_mutes(change.tx, caller.user.id, me.mutes, change.now)
        return t("mafia.mute.on" if muted else "mafia.mute.off", name=Phrases(change.room, t).name(target))

    await games.change(caller, change_mute)
    if caller.pressed:
        caller.replace_shown(*_listing(games, caller, await games.look(caller)))


def _others(games: Games, caller: Caller, phrases: Phrases) -> dict[str, int]:
    """By their buttons' keys. Seats shift in a lobby, and an id would give away a stranger's account."""
    sign, tag = games.services.keys.sign, game_tag(phrases.public)
    return {
        sign("mute", tag, each)[:6].hex(): each for each in phrases.public.people if each != caller.user.id
    }


def _listing(games: Games, caller: Caller, phrases: Phrases) -> tuple[Markup, Keyboard]:
    t, button, names = caller.t, Buttons(phrases.public, Lasts.GAME), phrases.plain_names
    others, muted = _others(games, caller, phrases), phrases.room.people[caller.user.id].mutes
    on = [button("🔇 " * (each in muted) + names[each], "mute", f"{key} on") for key, each in others.items()]
    off = [
        button(t.plain("pace.button.unmute", name=names[each]), "mute", f"{key} off")
        for key, each in others.items()
        if each in muted
    ]
    return t("pace.mute.whom" if others else "mafia.mute.nobody"), [*rows(on, 2), *rows(off, 1)]

"""Players' own words: relayed between private chats."""

from aiogram.types import Message
from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.messages import OutgoingMessage
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError
from bot.limits import Verdict
from bot.mafia import Channel, Mode, OpenChannel, Option, Reason, Refused, Touch
from bot.telegram.mafia.buttons import Buttons, Lasts, game_tag, rows
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording.text import user_text

_MAX_LINE = 500
_MAX_BACKLOG = 600


async def relay(games: Games, caller: Caller) -> None:
    message, speaker, t = caller.source.message, caller.user.id, caller.t
    assert message is not None
    voice = message.voice.file_id if message.voice else None
    if (await games.look(caller)).public.mode is Mode.PUBLIC:
        verdict = games.throttles.public_talk.judge(speaker)
        if verdict is not Verdict.ALLOW:
            return caller.tell(t("mafia.talk.too_fast")) if verdict is Verdict.WARN else None

    def pass_on(change: RoomChange) -> Markup | None:
        room, heard = change.room, change.room.views.channel(speaker)
        _check(room, heard, message, caller)
        if change.tx.outbox.backlog(change.key) > _MAX_BACKLOG:
            raise DeniedError(t("mafia.talk.too_fast"))
        change.play(Touch())
        readers = Readers(room)
        listeners = [player for player in heard.listeners if readers.can_reach(player)]
        for listener in listeners:
            # Muting a captor would show who the captor is.
            if heard.unnamed or speaker not in room.people[listener].mutes:
                phrases = readers.phrases(listener)
                line = _line(phrases, heard, speaker, message.text)
                in_its_place = voice and str(phrases.lines(line, phrases.t("mafia.talk.voice_refused")))
                change.send(
                    OutgoingMessage(
                        listener, str(line), voice=voice, without_voice=in_its_place, relayed=True
                    )
                )
        # Saying that nobody listens would show that a captor is a computer player, or that a mate is jailed.
        seems_heard = listeners or heard.cell or any(map(readers.can_reach, heard.cut_off))
        return None if seems_heard else t("mafia.talk.unheard")

    await games.change(caller, pass_on)
    return None


def _check(room: Room, heard: Channel, message: Message, caller: Caller) -> None:
    t = caller.t
    if room.group_id and heard.kind in tuple(OpenChannel):
        raise DeniedError(t("mafia.talk.in_the_group"))
    voice_allowed = room.public.mode is Mode.PRIVATE and room.public.rules[Option.VOICE] and not heard.cell
    if message.text is None and not (message.voice and voice_allowed):
        raise DeniedError(t("mafia.talk.text_or_voice" if voice_allowed else "mafia.talk.text_only"))
    if len(message.text or "") > _MAX_LINE:
        raise DeniedError(t("mafia.talk.too_long", limit=_MAX_LINE))


def _line(phrases: Phrases, heard: Channel, speaker: int, text: str | None) -> Markup:
    """One line under a bold, numbered name: no text can break out of it to pass for anyone else's."""
    name = phrases.t("mafia.talk.captor") if heard.unnamed else phrases.seated(speaker)
    said = "🎤" if text is None else user_text(" ".join(text.split()), _MAX_LINE)
    return phrases.t(f"mafia.talk.line.{heard.kind}", name=name, text=said)


async def mute(games: Games, caller: Caller) -> None:
    """Offers a button for each person, or mutes and unmutes the one named."""
    phrases, t = await games.look(caller), caller.t
    if phrases.room.chat_id:
        raise DeniedError(t("mafia.refused.wrong_mode"))
    # Seats shift in a lobby, and an id would give away a stranger's account.
    sign, tag = games.services.keys.sign, game_tag(phrases.public)
    others = {
        sign("mute", tag, player)[:6].hex(): player
        for player in phrases.public.people
        if player != caller.user.id
    }
    replying = isinstance(caller.source, IncomingMessage) and caller.source.replied_to
    if not caller.argument and not replying:
        button = Buttons(phrases.public, Lasts.GAME)
        keyboard = rows(
            (button(phrases.plain_names[player], "mute", key) for key, player in others.items()), 2
        )
        caller.show(t("mafia.mute.whom" if others else "mafia.mute.nobody"), keyboard)
        return
    target = others.get(caller.argument) if caller.pressed else caller.target(phrases)

    def toggle(change: RoomChange) -> Markup:
        phrases, me = Phrases(change.room, t), change.room.people[caller.user.id]
        if target is None or not change.room.public.find(target):
            raise Refused(Reason.NO_SUCH_PLAYER)
        if target == caller.user.id:
            raise Refused(Reason.NOT_YOURSELF)
        me.mutes = sorted({*me.mutes} ^ {target})
        return t("mafia.mute.on" if target in me.mutes else "mafia.mute.off", name=phrases.name(target))

    await games.change(caller, toggle)

"""Players' own words: relayed between private chats."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.messages import OutgoingMessage
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError
from bot.mafia import Channel, Mode, OpenChannel, Option, Touch
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.leaving import take_seat_back
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.statement_menus import is_heard_by_experts_alone, suggestions
from bot.telegram.mafia.views.statements import statement_buttons
from bot.wording.text import one_line

MAX_LINE = 500
_MAX_BACKLOG = 600
_PUBLIC_LINES, _PUBLIC_SECONDS = 6, 20
# A phone's screen, in rows of text: what a line takes, and how many hide the buttons above them.
_ROW_LENGTH, _ROWS_A_MESSAGE = 36, 2
_ROWS_THAT_BURY, _ROWS_ONCE_CHOSEN = 10, 40


async def relay(games: Games, caller: Caller) -> None:
    message = caller.source.message
    assert message is not None
    voice = message.voice.file_id if message.voice else None
    phrases, speaker = await games.look(caller), caller.user.id
    if message.text and is_heard_by_experts_alone(phrases, speaker):
        meant = suggestions(phrases, speaker, message.text)
        caller.show(
            caller.t("talk.pick.meaning" if meant else "talk.pick.any"),
            meant or statement_buttons(phrases, speaker),
        )
        return
    await games.change(caller, lambda change: pass_on(games, change, caller, message.text, voice))


def pass_on(
    games: Games, change: RoomChange, caller: Caller, text: str | None, voice: str | None = None
) -> Markup | None:
    room, speaker, t = change.room, caller.user.id, caller.t
    heard = room.views.channel(speaker)
    if room.group_id and heard.kind in tuple(OpenChannel):
        raise DeniedError(t("mafia.talk.in_the_group"))
    hidden = heard.cell or heard.unnamed
    if room.public.mode is not Mode.PRIVATE or not room.public.rules[Option.VOICE] or hidden:
        check_line(caller, text)
    elif not voice:
        check_line(caller, text, "mafia.talk.text_or_voice")
    if room.public.mode is Mode.PUBLIC:
        keep_to_limit(games, caller, room.people[speaker].spoke_at, change.now)
    if change.tx.outbox.backlog(change.key) > _MAX_BACKLOG:
        raise DeniedError(t("mafia.talk.too_fast"))
    change.play(Touch())
    take_seat_back(change, speaker)
    readers = Readers(room)
    listeners = [player for player in heard.listeners if readers.can_reach(player)]
    _keep_buttons_in_reach(room, speaker, text)
    for listener in listeners:
        # Muting a captor would show who the captor is.
        if heard.unnamed or speaker not in room.people[listener].mutes:
            phrases = readers.phrases(listener)
            line = _line(phrases, heard, speaker, text)
            in_its_place = voice and str(phrases.lines(line, phrases.t("mafia.talk.voice_refused")))
            change.send(
                OutgoingMessage(listener, str(line), voice=voice, without_voice=in_its_place, relayed=True)
            )
            _keep_buttons_in_reach(room, listener, text)
    # Saying that nobody listens would show that a captor is a computer player, or that a mate is jailed.
    seems_heard = listeners or heard.cell or any(map(readers.can_reach, heard.cut_off))
    return None if seems_heard else t("mafia.talk.unheard")


def check_line(caller: Caller, text: str | None, if_no_text: str = "mafia.talk.text_only") -> None:
    if text is None:
        raise DeniedError(caller.t(if_no_text))
    if len(text) > MAX_LINE:
        raise DeniedError(caller.t("mafia.talk.too_long", limit=MAX_LINE))


def keep_to_limit(games: Games, caller: Caller, spoke_at: list[float], now: float) -> None:
    """The times are saved with the talk, so that the limit holds on every worker and after a restart."""
    recent = [moment for moment in spoke_at if abs(now - moment) < _PUBLIC_SECONDS]
    if len(recent) >= _PUBLIC_LINES:
        is_first = games.throttles.flood_warnings.allows(caller.user.id)
        raise DeniedError(caller.t("mafia.talk.too_fast") if is_first else Markup())
    spoke_at[:] = [*recent, now]


def _keep_buttons_in_reach(room: Room, reader: int, text: str | None) -> None:
    """Posts a reader's screens anew when talk has pushed them out of sight."""
    person, serial = room.people[reader], room.public.phase.serial
    rows = person.rows_below.get(serial, 0) + _ROWS_A_MESSAGE + len(text or "") // _ROW_LENGTH
    person.rows_below = {serial: rows}
    if rows < _ROWS_THAT_BURY:
        return
    seat = None if room.in_lobby else room.views.seat(reader)
    has_to_choose = seat is not None and seat.alive and seat.offers and not seat.chosen
    if has_to_choose or (rows >= _ROWS_ONCE_CHOSEN and (seat is None or seat.alive)):
        room.post_anew(reader)


def _line(phrases: Phrases, heard: Channel, speaker: int, text: str | None) -> Markup:
    """One line under a bold, numbered name: no text can break out of it to pass for anyone else's."""
    name = phrases.t("mafia.talk.captor") if heard.unnamed else phrases.seated(speaker)
    said = "🎤" if text is None else one_line(text, MAX_LINE)
    return phrases.t(f"mafia.talk.line.{heard.kind}", name=name, text=said)

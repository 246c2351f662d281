"""Last words: after `/wish`, or as a line to the bot and a tap. Until then only the question holds them."""

from aiogram.methods import DeleteMessage, EditMessageText
from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.runner import DeniedError, NoRoomError
from bot.mafia import Wish
from bot.telegram.mafia.buttons import Buttons, Lasts
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers import after_game, talk
from bot.telegram.mafia.handlers.playing import as_player
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.mafia.views.phrases import Phrases, lines
from bot.telegram.updates.incoming import Press
from bot.wording.text import as_typed, one_line

LINK = "words"
_MAX_LENGTH = 300


async def wish(games: Games, caller: Caller) -> None:
    if caller.private and not caller.argument:
        await invite(games, caller)
    else:
        await games.change(caller, lambda change: _post(change, caller, caller.argument))


async def invite(games: Games, caller: Caller) -> None:
    """The board's button. In a group it leads to the private chat, where a dead player may write."""
    phrases = await as_player(games, caller)
    if not phrases.room.views.seat(caller.user.id).may_wish:
        raise DeniedError(caller.t("mafia.refused.no_wish"))
    if isinstance(caller.source, Press) and not caller.private:
        caller.source.answer(url=games.services.deep_link(LINK))
        return

    def listen(change: RoomChange) -> Markup:
        change.room.people[caller.user.id].talks_to_dead = False
        return caller.t("pace.words.invite")

    await games.change(caller, listen)


async def line_to_bot(games: Games, caller: Caller) -> None:
    phrases, message = await games.look(caller), caller.source.message
    room, speaker = phrases.room, caller.user.id
    may_wish = not room.in_lobby and room.views.seat(speaker).may_wish
    if may_wish and message and message.text and not room.people[speaker].talks_to_dead:
        _ask(phrases, caller, message.text)
    elif room.in_lobby and room.evening and message and message.text:
        await after_game.relay_from_rematch(games, caller, room)
    else:
        await talk.relay(games, caller)


async def answer(games: Games, caller: Caller) -> None:
    """A button under the question."""
    question, t = caller.source.message, caller.t
    quotes = [each for each in question.entities or () if each.type == "blockquote"] if question else []
    if not (question and question.text and quotes):
        raise NoRoomError
    if not caller.argument:
        games.services.api.fire(DeleteMessage(chat_id=caller.chat_id, message_id=question.message_id))
        return
    text, to_everyone = as_typed(quotes[0].extract_from(question.text)), caller.argument == "all"

    def send(change: RoomChange) -> Markup | None:
        if to_everyone:
            return _post(change, caller, text)
        if caller.user.id in change.room.public.living:  # revived since they were asked
            raise DeniedError(t("mafia.stale_button"))
        change.room.people[caller.user.id].talks_to_dead = True
        return talk.pass_on(games, change, caller, text)

    await games.change(caller, send)
    html = lines(t, t("pace.words.posted" if to_everyone else "pace.words.kept"), _quoted(text))
    caller.post(EditMessageText(chat_id=caller.chat_id, message_id=question.message_id, text=str(html)))


def _ask(phrases: Phrases, caller: Caller, text: str) -> None:
    t, button = caller.t, Buttons(phrases.public, Lasts.GAME, caller.user.id)
    if len(text) > _MAX_LENGTH:
        raise DeniedError(t("pace.words.too_long", limit=_MAX_LENGTH))
    dead_are_silent = phrases.room.views.seat(caller.user.id).may_return
    keyboard = [
        button(t.plain("pace.no"), "say")
        if dead_are_silent
        else button(t.plain("pace.button.to_the_dead"), "say", "dead"),
        button(t.plain("pace.button.to_everyone"), "say", "all", "primary"),
    ]
    caller.show(phrases.lines(t("pace.words.confirm"), _quoted(text)), [keyboard])


def _quoted(text: str) -> Markup:
    return Markup("<blockquote>{}</blockquote>").format(one_line(text, _MAX_LENGTH))


def _post(change: RoomChange, caller: Caller, text: str) -> Markup | None:
    room, speaker = change.room, caller.user.id
    change.play(Wish(speaker))
    if not 0 < len(text) <= _MAX_LENGTH:
        raise DeniedError(caller.t("mafia.usage.wish", limit=_MAX_LENGTH))
    outgoing = Readers(room).announce(
        lambda phrases: phrases.t(
            "mafia.news.wish", name=phrases.name(speaker), text=one_line(text, _MAX_LENGTH)
        )
    )
    deaf = {listener for listener, person in room.people.items() if speaker in person.mutes}
    change.send(*(message for message in outgoing if message.chat_id not in deaf))
    return caller.signpost(room)

"""What a group's game means for everything else that is said or pressed there."""

from contextlib import suppress
from functools import partial

from aiogram.methods import DeleteMessage, SendMessage
from aiogram.types import Message

from bot.hosting.change import RoomChange
from bot.hosting.room import NewerFormatError, Room, UnreadableRoomError, by_chat
from bot.i18n import translator
from bot.store.errors import StoreError
from bot.telegram.delivery.methods import reply_markup
from bot.telegram.delivery.pacer import Traffic
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.statement_menus import is_heard_by_experts_alone, suggestions
from bot.telegram.updates.incoming import IncomingMessage, Press, thread_of, topic_of


async def admit_message(games: Games, incoming: IncomingMessage) -> bool:
    """Deletes the message of someone who may not speak, and has it go unanswered: dice repeat words."""
    message, user_id, services = incoming.message, incoming.user.id, games.services
    room = await _game_in(games, message.chat.id)
    if room is None:
        return True
    if _is_in_games_place(room, message) and games.buried_lobbies.count_message(room):
        with suppress(StoreError, NewerFormatError):  # dice must not depend on the database
            await games.runner.change_if_any(by_chat(message.chat.id), partial(_repost_lobby, room.postings))
    # An anonymous admin, or a channel, is no onlooker.
    if message.sender_chat or not _is_silenced(room, user_id, message):
        incoming.traffic = _traffic(room, user_id)
        _suggest_statements(room, incoming)
        return True
    services.api.fire(DeleteMessage(chat_id=message.chat.id, message_id=message.message_id))
    if reason := _explanation(games, room, incoming):
        services.replies.post(user_id, SendMessage(chat_id=user_id, text=str(incoming.t(reason))))
    return False


def _suggest_statements(room: Room, incoming: IncomingMessage) -> None:
    """To a game's only person, whose line names a player or a role."""
    text, speaker = incoming.message.text, incoming.user.id
    if text and not incoming.command and room.public.people == [speaker]:
        phrases = Phrases(room, translator(room.language))
        if is_heard_by_experts_alone(phrases, speaker) and (meant := suggestions(phrases, speaker, text)):
            incoming.reply(phrases.t("talk.pick.meaning"), reply_markup(meant))


def _explanation(games: Games, room: Room, incoming: IncomingMessage) -> str | None:
    """Players see on the board why they may not speak. Those outside the game have to be told."""
    user_id, throttles = incoming.user.id, games.throttles
    if room.seats(user_id):
        return "mafia.silenced" if incoming.command and throttles.silence_explained.allows(user_id) else None
    if not throttles.deletion_explained.allows(user_id):
        return None
    return "pace.muted.left" if room.public.find(user_id) else "pace.muted.outsider"


async def admit_press(games: Games, press: Press, *, may_speak_for_presser: bool) -> bool:
    message = press.message
    if message is None or message.chat.type == "private":
        return True
    room = await _game_in(games, message.chat.id)
    if room is None:
        return True
    if may_speak_for_presser and _is_silenced(room, press.user.id, message):
        press.answer(press.t.plain("mafia.silenced"), alert=True)
        return False
    press.traffic = _traffic(room, press.user.id)
    return True


async def _game_in(games: Games, chat_id: int) -> Room | None:
    """None also if it cannot be read, since dice must not depend on the database."""
    if chat_id in games.groups_without_game or games.runner.database.is_away:
        return None
    try:
        room = await games.runner.look(by_chat(chat_id))
    except (StoreError, UnreadableRoomError, NewerFormatError):
        return None
    if room is None:
        games.groups_without_game[chat_id] = None
    return room


def _repost_lobby(buried: int, change: RoomChange) -> None:
    room = change.room
    if room.in_lobby and room.postings == buried:
        room.postings += 1
        room.reposts += 1


def _is_in_games_place(room: Room, message: Message) -> bool:
    return topic_of(message) == room.topic and room.comments_on in (None, thread_of(message))


def _is_silenced(room: Room, user_id: int, message: Message) -> bool:
    """Judges by the sender and the place alone, never by the text."""
    return room.may_delete and _is_in_games_place(room, message) and room.views.should_delete(user_id)


def _traffic(room: Room, user_id: int) -> Traffic:
    return Traffic.REPLY if room.in_lobby or room.seats(user_id) else Traffic.OUTSIDER

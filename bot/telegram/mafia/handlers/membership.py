"""Telegram's news of who came and went: players, the bot itself, and groups that became supergroups."""

from functools import partial

from aiogram.methods import SendMessage
from aiogram.types import ChatMemberUpdated, Message

from bot.hosting.mishaps import Mishaps, lose_chat, note_presence
from bot.hosting.preferences import forget_preferences
from bot.hosting.room import chat_door, person_door
from bot.hosting.turn import Turn
from bot.i18n import translator
from bot.telegram.mafia.desk import Desk, is_present, may_delete, write_to
from bot.telegram.mafia.views.words import moment
from bot.telegram.updates.incoming import Services


async def member_changed(desk: Desk, change: ChatMemberUpdated, update_id: int) -> None:
    host, chat_id, member = desk.host, change.chat.id, change.new_chat_member
    gone = not is_present(member)

    def note_rights(turn: Turn) -> None:
        turn.room.may_delete = may_delete(member)

    if change.chat.type == "private":
        blocking = partial(note_presence, user_id=chat_id, blocked=gone)
        await host.change_if_any(person_door(chat_id), blocking, update_id)
    elif member.user.id != desk.services.api.bot.id:
        moving = partial(_note_move, user_id=member.user.id, left=gone)
        await host.change_if_any(chat_door(chat_id), moving, update_id)
    elif gone or getattr(member, "can_send_messages", True) is False:
        await host.change_if_any(chat_door(chat_id), lose_chat, update_id)
        if gone:
            await host.database.transact(lambda tx: forget_preferences(tx, chat_id))
    else:
        await host.change_if_any(chat_door(chat_id), note_rights, update_id)
        if change.chat.type != "channel" and not is_present(change.old_chat_member):
            _greet(desk.services, change)


def _greet(services: Services, change: ChatMemberUpdated) -> None:
    """In privacy mode a bot gets bare commands only after it has posted, so this also makes them work."""
    greeting = translator(change.from_user.language_code)("bot.greeting")
    services.replies.post(change.chat.id, SendMessage(chat_id=change.chat.id, text=str(greeting)))


async def service_message(desk: Desk, message: Message, update_id: int) -> bool:
    """A bot that is no admin learns of comings and goings only this way. False for any other message."""
    chat_id = message.chat.id
    moves = {user.id: False for user in message.new_chat_members or ()}
    if message.left_chat_member:
        moves[message.left_chat_member.id] = True

    def note_moves(turn: Turn) -> None:
        for user_id, left in moves.items():
            _note_move(turn, user_id, left=left)

    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        await Mishaps(desk.host).chat_moved(
            message.migrate_from_chat_id or chat_id, message.migrate_to_chat_id or chat_id
        )
    elif moves:
        await desk.host.change_if_any(chat_door(chat_id), note_moves, update_id)
    else:
        return False
    return True


def _note_move(turn: Turn, user_id: int, *, left: bool) -> None:
    """Whoever has left cannot read the group's warning, so they get their own."""
    before = turn.room.game.find(user_id)
    note_presence(turn, user_id, left_group=left)
    after = turn.room.game.find(user_id)
    if before and after and before.away_until is None and (until := after.away_until):
        write_to(turn, user_id, lambda words: words.t("mafia.come_back", time=moment(until)))

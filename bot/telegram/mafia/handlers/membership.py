"""Telegram's news of who came and went: players, and the bot itself."""

from functools import partial

from aiogram.methods import SendMessage
from aiogram.types import ChatMemberUpdated, Message

from bot.hosting.change import RoomChange
from bot.hosting.chat_events import lose_chat, note_presence
from bot.hosting.room import by_chat, by_person
from bot.i18n import translator
from bot.telegram.admins import is_present
from bot.telegram.delivery.methods import reply_markup
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.games import Games, write_to
from bot.telegram.mafia.probes import may_delete
from bot.telegram.mafia.views.phrases import lines, moment
from bot.telegram.updates.incoming import Services


async def member_changed(games: Games, news: ChatMemberUpdated, update_id: int) -> None:
    runner, chat_id, member = games.runner, news.chat.id, news.new_chat_member
    gone = not is_present(member)

    def note_rights(change: RoomChange) -> None:
        change.room.may_delete = may_delete(member)

    if news.chat.type == "private":
        blocking = partial(note_presence, user_id=chat_id, blocked=gone)
        await runner.change_if_any(by_person(chat_id), blocking, update_id)
    elif member.user.id != games.services.api.bot.id:
        moving = partial(_note_move, user_id=member.user.id, left=gone)
        await runner.change_if_any(by_chat(chat_id), moving, update_id)
    elif gone or getattr(member, "can_send_messages", True) is False:
        await runner.change_if_any(by_chat(chat_id), lose_chat, update_id)
    else:
        await runner.change_if_any(by_chat(chat_id), note_rights, update_id)
        if news.chat.type != "channel" and not is_present(news.old_chat_member):
            _greet(games.services, news)


def _greet(services: Services, news: ChatMemberUpdated) -> None:
    """In privacy mode a bot gets bare commands only after it has posted, so this also makes them work."""
    t = translator(news.from_user.language_code)
    request = () if may_delete(news.new_chat_member) else ("", t("mafia.lobby.ask_delete"))
    play = free_button(t.plain("lobby.button.play"), "game", style="primary")
    keyboard = reply_markup([[play, free_button(t.plain("mafia.button.rules"), "rules")]])
    text = str(lines(t, t("lobby.greeting"), *request))
    services.replies.post(news.chat.id, SendMessage(chat_id=news.chat.id, text=text, reply_markup=keyboard))


async def service_message(games: Games, message: Message, update_id: int) -> bool:
    """A bot that is no admin learns of comings and goings only this way. False for any other message."""
    chat_id = message.chat.id
    moves = {user.id: False for user in message.new_chat_members or ()}
    if message.left_chat_member:
        moves[message.left_chat_member.id] = True

    def note_moves(change: RoomChange) -> None:
        for user_id, left in moves.items():
            _note_move(change, user_id, left=left)

    if moves:
        await games.runner.change_if_any(by_chat(chat_id), note_moves, update_id)
    return bool(moves)


def _note_move(change: RoomChange, user_id: int, *, left: bool) -> None:
    """Whoever has left cannot read the group's warning, so they get their own."""
    before = change.room.public.find(user_id)
    note_presence(change, user_id, left_group=left)
    after = change.room.public.find(user_id)
    if before and after and before.away_until is None and (until := after.away_until):
        write_to(change, user_id, lambda phrases: phrases.t("mafia.come_back", time=moment(until)))

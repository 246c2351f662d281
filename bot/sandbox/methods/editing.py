"""Edits and deletions, of ordinary and of ephemeral messages."""

from bot.sandbox.chats import Chat
from bot.sandbox.content import Content, parse_caption, parse_text
from bot.sandbox.errors import ApiError, Json
from bot.sandbox.keyboards import parse_keyboard
from bot.sandbox.messages import Message
from bot.sandbox.methods.lookups import accessible_chat
from bot.sandbox.methods.sending import check_write_access
from bot.sandbox.params import Params
from bot.sandbox.world import World

DELETABLE_SECONDS = 48 * 60 * 60
MAX_DELETIONS = 100
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)


def edit_message_text(world: World, params: Params) -> Json | bool:
    message = _editable(world, params)
    return _edit(world, message, _new_text(message, params), params)


def edit_message_caption(world: World, params: Params) -> Json | bool:
    message = _editable(world, params)
    if not (message.photo or message.voice):
        raise ApiError(400, "there is no caption in the message to edit")
    return _edit(world, message, parse_caption(params.text("caption"), params.text("parse_mode")), params)


def edit_message_reply_markup(world: World, params: Params) -> Json | bool:
    message = _editable(world, params)
    return _edit(world, message, message.content, params)


def edit_ephemeral_message_text(world: World, params: Params) -> Json | bool:
    message = _ephemeral(world, params, "edit")
    return _edit(world, message, _new_text(message, params), params)


def edit_ephemeral_message_reply_markup(world: World, params: Params) -> Json | bool:
    message = _ephemeral(world, params, "edit")
    return _edit(world, message, message.content, params)


def delete_message(world: World, params: Params) -> bool:
    chat = accessible_chat(world, params)
    if not (message := chat.find(params.number("message_id"))):
        raise ApiError(400, "message to delete not found")
    return _delete(chat, [message])


def delete_messages(world: World, params: Params) -> bool:
    chat, ids = accessible_chat(world, params), params.array("message_ids")
    if not ids:
        raise ApiError(400, "message identifiers are not specified")
    if len(ids) > MAX_DELETIONS:
        raise ApiError(400, "too many message identifiers specified")
    found = (chat.find(Params(message_id=message_id).number("message_id")) for message_id in ids)
    return _delete(chat, list(filter(None, found)))


def delete_ephemeral_message(world: World, params: Params) -> bool:
    message = _ephemeral(world, params, "delete")
    return _delete(world.chats[message.chat.id], [message])


def _editable(world: World, params: Params) -> Message:
    if inline_id := params.text("inline_message_id"):
        return _sent_inline(world, inline_id)
    chat = accessible_chat(world, params)
    check_write_access(chat)
    if not (message := chat.find(params.number("message_id"))):
        raise ApiError(400, "message to edit not found")
    if not message.from_bot:
        raise ApiError(400, "message can't be edited")
    return message


def _sent_inline(world: World, inline_id: str) -> Message:
    chat_id, _, message_id = inline_id.partition(":")
    chat = world.chats.get(Params(chat_id=chat_id).chat_id or 0)
    message = chat.find(int(message_id)) if chat and message_id.isdecimal() else None
    if not message or message.inline_message_id != inline_id:
        raise ApiError(400, "MESSAGE_ID_INVALID")
    return message


def _ephemeral(world: World, params: Params, verb: str) -> Message:
    message = accessible_chat(world, params).find_ephemeral(params.number("ephemeral_message_id"))
    receiver = world.people.get(params.number("receiver_user_id"))
    if not message or message.receiver is not receiver:
        raise ApiError(400, f"message to {verb} not found")
    return message


def _new_text(message: Message, params: Params) -> Content:
    if message.photo or message.voice:
        raise ApiError(400, "there is no text in the message to edit")
    return parse_text(params.text("text"), params.text("parse_mode"), too_long="MESSAGE_TOO_LONG")


def _edit(world: World, message: Message, content: Content, params: Params) -> Json | bool:
    """An edit that names no keyboard removes the one that was there."""
    chat, keyboard = world.chats[message.chat.id], parse_keyboard(params.object("reply_markup"))
    # The budget is spent before Telegram notices that nothing changed.
    world.flood.admit(None if message.receiver else chat.id)
    version, current = chat.draft(content, keyboard), message.history[-1]
    if (version.content, version.keyboard) == (current.content, current.keyboard):
        raise ApiError(400, _NOT_MODIFIED)
    chat.revise(message, version)
    return True if message.receiver or message.via_bot else message.to_json()


def _delete(chat: Chat, messages: list[Message]) -> bool:
    may_delete_any = chat.type == "private" or chat.bot_member.can_delete
    for message in messages:
        too_old = chat.world.clock.now() - message.date >= DELETABLE_SECONDS
        if too_old or not (message.from_bot or may_delete_any):
            raise ApiError(400, "message can't be deleted")
    for message in messages:
        chat.remove(message)
    return True

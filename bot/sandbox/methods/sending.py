"""New messages from the bot."""

from io import BytesIO

from PIL import Image

from bot.sandbox.chats import Chat, PrivateChat
from bot.sandbox.content import Content, parse_caption, parse_text
from bot.sandbox.errors import ApiError, Json
from bot.sandbox.groups import Group
from bot.sandbox.keyboards import parse_keyboard
from bot.sandbox.members import Sendable
from bot.sandbox.messages import Message, Photo, Voice
from bot.sandbox.methods.lookups import accessible_chat
from bot.sandbox.params import Params
from bot.sandbox.queries import Press
from bot.sandbox.world import World

EPHEMERAL_SECONDS = 15
MAX_PHOTO_SIDES = 10_000
MAX_PHOTO_RATIO = 20
_UNKNOWN_FILE = "wrong file identifier/HTTP URL specified"


def send_message(world: World, params: Params) -> Json:
    return _send(world, params, "text messages", parse_text(params.text("text"), params.text("parse_mode")))


def send_photo(world: World, params: Params) -> Json:
    return _send(world, params, "photos", _caption(params), photo=_photo(world, params))


def send_voice(world: World, params: Params) -> Json:
    if not (voice := world.voices.get(params.text("voice"))):
        raise ApiError(400, _UNKNOWN_FILE)
    return _send(world, params, "voice notes", _caption(params), voice=voice)


def send_chat_action(world: World, params: Params) -> bool:
    if not params.text("action"):
        raise ApiError(400, "wrong parameter action in request")
    asked = world.chats.get(params.chat_id or 0)
    if isinstance(asked, PrivateChat) and not asked.started:
        raise ApiError(400, "PEER_ID_INVALID")
    check_write_access(accessible_chat(world, params))
    return True


def check_write_access(chat: Chat) -> None:
    if "text messages" in chat.bot_member.may_not_send:
        raise ApiError(400, "have no write access to the chat")


def _send(world: World, params: Params, kind: Sendable, content: Content, **media: Photo | Voice) -> Json:
    keyboard = parse_keyboard(params.object("reply_markup"))
    chat = accessible_chat(world, params)
    if kind in chat.bot_member.may_not_send:
        raise ApiError(400, f"not enough rights to send {kind} to the chat")
    if kind == "voice notes" and isinstance(chat, PrivateChat) and chat.refuses_voice:
        raise ApiError(400, "VOICE_MESSAGES_FORBIDDEN")
    reply_to = _replied(chat, params)
    topic = _topic(chat, params, reply_to)
    asked = params.object("ephemeral_message_parameters")
    ephemeral = _ephemeral_details(world, chat, asked, reply_to) if world.knows_ephemeral else {}
    world.flood.admit(None if ephemeral else chat.id)
    if isinstance(chat, Group) and not ephemeral:
        chat.bot_posted_last = True
    silent = params.flag("disable_notification")
    details = {"reply_to": reply_to, "topic": topic, "silent": silent, **ephemeral, **media}
    return chat.post(world.bot, content, keyboard, **details).to_json()


def _replied(chat: Chat, params: Params) -> Message | None:
    reply = params.object("reply_parameters") or Params(
        message_id=params.get("reply_to_message_id"),
        allow_sending_without_reply=params.get("allow_sending_without_reply"),
    )
    message_id, ephemeral_id = reply.number("message_id"), reply.number("ephemeral_message_id")
    message = chat.find(message_id) or chat.find_ephemeral(ephemeral_id)
    if message and message.receiver and not _is_fresh(chat, message.date):
        message = None
    if (message_id or ephemeral_id) and not message and not reply.flag("allow_sending_without_reply"):
        raise ApiError(400, "message to be replied not found")
    return message


def _topic(chat: Chat, params: Params, reply_to: Message | None) -> int | None:
    if not (isinstance(chat, Group) and chat.forum):
        return None  # the thread's id is ignored: only a reply enters a channel's comments
    topic = params.number("message_thread_id") or (reply_to.topic if reply_to else None)
    if topic and topic not in chat.topics:
        raise ApiError(400, "message thread not found")
    if topic and chat.topics[topic].closed:
        raise ApiError(400, "TOPIC_CLOSED")
    return topic


def _ephemeral_details(world: World, chat: Chat, asked: Params, reply_to: Message | None) -> Json:
    """The fields that make a message ephemeral; none for a public one."""
    answers_ephemeral = reply_to is not None and reply_to.receiver is not None
    if not asked:
        if answers_ephemeral:
            raise ApiError(400, "a reply to an ephemeral message must be ephemeral")
        return {}
    if not isinstance(chat, Group):
        raise ApiError(400, "ephemeral messages can be sent only in groups")
    receiver = world.people.get(asked.number("receiver_user_id"))
    if not receiver or not chat.member(receiver).is_present:
        raise ApiError(400, "USER_NOT_PARTICIPANT")
    press = world.queries.get(asked.text("callback_query_id"))
    pressed = None
    if isinstance(press, Press) and press.person is receiver and _is_fresh(chat, press.at):
        pressed = press.message if press.message.chat is chat else None
    invited = pressed or (answers_ephemeral and reply_to and reply_to.sender is receiver)
    if not invited and not chat.bot_member.is_admin:
        raise ApiError(400, "BOT_NOT_ADMIN")
    if not asked.flag("replace_callback_query_message"):
        return {"receiver": receiver}
    if not pressed or pressed.receiver:
        raise ApiError(400, "the message can't be replaced")
    return {"receiver": receiver, "replaces": pressed}


def _is_fresh(chat: Chat, moment: float) -> bool:
    return chat.world.clock.now() - moment <= EPHEMERAL_SECONDS


def _caption(params: Params) -> Content:
    return parse_caption(params.text("caption"), params.text("parse_mode"))


def _photo(world: World, params: Params) -> Photo:
    given = params.get("photo")
    if isinstance(given, str) and given.startswith("attach://"):
        given = params.get(given.removeprefix("attach://"))
    if not given:
        raise ApiError(400, "there is no photo in the request")
    if not isinstance(given, bytes):
        if not (known := world.photos.get(str(given))):
            raise ApiError(400, _UNKNOWN_FILE)
        return known
    try:
        image = Image.open(BytesIO(given), formats=("PNG", "JPEG", "WEBP"))
        image.load()
    except (OSError, Image.DecompressionBombError):
        raise ApiError(400, "IMAGE_PROCESS_FAILED") from None
    if sum(image.size) > MAX_PHOTO_SIDES or max(image.size) > MAX_PHOTO_RATIO * min(image.size):
        raise ApiError(400, "PHOTO_INVALID_DIMENSIONS")
    photo = Photo(f"photo-{world.next_serial()}", *image.size, Image.MIME[str(image.format)], given)
    world.photos[photo.file_id] = photo
    return photo

"""Chats and their members."""

from bot.sandbox.chats import Chat
from bot.sandbox.errors import ApiError, Json, present
from bot.sandbox.groups import Group
from bot.sandbox.params import Params
from bot.sandbox.world import World

_GIFT_TYPES = "unlimited_gifts limited_gifts unique_gifts premium_subscription gifts_from_channels"


def accessible_chat(world: World, params: Params) -> Chat:
    chat = _known_chat(world, params)
    chat.check_access()
    return chat


def get_chat(world: World, params: Params) -> Json:
    gifts = dict.fromkeys(_GIFT_TYPES.split(), False)
    details = {"accent_color_id": 0, "max_reaction_count": 11, "accepted_gift_types": gifts}
    chat = _readable_chat(world, params)
    return chat.to_json() | details | present(linked_chat_id=chat.linked_chat_id)


def get_chat_member(world: World, params: Params) -> Json:
    chat, user_id = _readable_chat(world, params), params.number("user_id")
    user = world.bot if user_id == world.bot.id else world.people.get(user_id)
    if not user:
        raise ApiError(400, "member not found")
    return chat.member(user).to_json()


def get_chat_administrators(world: World, params: Params) -> list[Json]:
    chat = _readable_chat(world, params)
    if not isinstance(chat, Group):
        raise ApiError(400, "there are no administrators in the private chat")
    return [member.to_json() for member in chat.members.values() if member.is_admin]


def leave_chat(world: World, params: Params) -> bool:
    chat = _readable_chat(world, params)
    if not isinstance(chat, Group):
        raise ApiError(400, "chat member status can't be changed in private chats")
    chat.let_go(world.bot)
    return True


def _readable_chat(world: World, params: Params) -> Chat:
    """A look-up does not reveal that someone has blocked the bot: only a send does."""
    chat = _known_chat(world, params)
    if isinstance(chat, Group):
        chat.check_access()
    return chat


def _known_chat(world: World, params: Params) -> Chat:
    if not params.text("chat_id"):
        raise ApiError(400, "chat_id is empty")
    if not (chat := world.chats.get(params.chat_id or 0)):
        raise ApiError(400, "chat not found")
    return chat

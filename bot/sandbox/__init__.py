"""A strict local Telegram: the Bot API for the bot, and people for tests and the chat page to play."""

from bot.sandbox.api import api_app
from bot.sandbox.chats import Chat
from bot.sandbox.content import parse_html
from bot.sandbox.errors import ApiError, NotPossible
from bot.sandbox.faults import BadGateway, Call, Delay, DropConnection, Hang, Refuse
from bot.sandbox.groups import Group
from bot.sandbox.messages import Message
from bot.sandbox.page import add_chat_page
from bot.sandbox.people import Person
from bot.sandbox.queries import InlineQuery, Press
from bot.sandbox.world import World

__all__ = [
    "ApiError",
    "BadGateway",
    "Call",
    "Chat",
    "Delay",
    "DropConnection",
    "Group",
    "Hang",
    "InlineQuery",
    "Message",
    "NotPossible",
    "Person",
    "Press",
    "Refuse",
    "World",
    "add_chat_page",
    "api_app",
    "parse_html",
]

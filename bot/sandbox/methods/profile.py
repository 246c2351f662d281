"""Who the bot is, and what it says about itself."""

import re

from bot.sandbox.errors import ApiError, Json
from bot.sandbox.params import Params
from bot.sandbox.profile import Scope
from bot.sandbox.world import World

MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120
_WIDE_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_CHAT_SCOPES = ("chat", "chat_administrators", "chat_member")


def get_me(world: World, params: Params) -> Json:
    return world.bot.to_json() | {
        "can_join_groups": True,
        "can_read_all_group_messages": False,
        "supports_inline_queries": world.inline_mode,
    }


def set_my_commands(world: World, params: Params) -> bool:
    commands = params.objects("commands")
    if len(commands) > MAX_COMMANDS:
        raise ApiError(400, "BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch("[a-z0-9_]{1,32}", command.text("command")):
            raise ApiError(400, "BOT_COMMAND_INVALID")
        if not 0 < len(command.text("description").strip()) <= MAX_COMMAND_DESCRIPTION:
            raise ApiError(400, "BOT_COMMAND_DESCRIPTION_INVALID")
    world.profile.commands[_scope(params), _language(params)] = list(commands)
    world.changed()
    return True


def get_my_commands(world: World, params: Params) -> list[Json]:
    return world.profile.commands.get((_scope(params), _language(params)), [])


def set_my_description(world: World, params: Params) -> bool:
    if len(text := params.text("description")) > MAX_DESCRIPTION:
        raise ApiError(400, "BOT_DESC_INVALID")
    world.profile.descriptions[_language(params)] = text
    world.changed()
    return True


def get_my_description(world: World, params: Params) -> Json:
    return {"description": world.profile.descriptions.get(_language(params), "")}


def set_my_short_description(world: World, params: Params) -> bool:
    if len(text := params.text("short_description")) > MAX_SHORT_DESCRIPTION:
        raise ApiError(400, "BOT_SHARETEXT_INVALID")
    world.profile.short_descriptions[_language(params)] = text
    return True


def get_my_short_description(world: World, params: Params) -> Json:
    return {"short_description": world.profile.short_descriptions.get(_language(params), "")}


def _language(params: Params) -> str:
    if not re.fullmatch("([a-z]{2})?", code := params.text("language_code")):
        raise ApiError(400, "invalid language code specified")
    return code


def _scope(params: Params) -> Scope:
    scope = params.object("scope")
    kind = scope.text("type") or "default"
    if kind not in _WIDE_SCOPES + _CHAT_SCOPES:
        raise ApiError(400, "can't parse BotCommandScope: Unsupported type specified")
    return Scope(kind, scope.number("chat_id"), scope.number("user_id"))

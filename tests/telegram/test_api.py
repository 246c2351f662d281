import pytest
from aiogram.methods import GetMe

from bot.clock import Clock
from bot.errors import OperatorError
from bot.sandbox import ApiError, Refuse
from bot.sandbox.methods import METHODS
from bot.telegram.api import Api
from bot.telegram.failures import CallError


@pytest.mark.parametrize(
    ("code", "description", "failure"),
    [
        (403, "bot can't initiate conversation with a user", "chat_gone"),
        (400, "PEER_ID_INVALID", "chat_gone"),
        (400, "chat not found", "chat_gone"),
        (403, "bot was blocked by the user", "chat_gone"),
        (403, "user is deactivated", "chat_gone"),
        (403, "bot was kicked from the supergroup chat", "chat_gone"),
        (403, "bot is not a member of the group chat", "chat_gone"),
        (403, "the group chat was deleted", "chat_gone"),
        (400, "not enough rights to send text messages to the chat", "muted"),
        (400, "have no write access to the chat", "muted"),
        (400, "CHAT_WRITE_FORBIDDEN", "muted"),
        (400, "CHAT_SEND_PLAIN_FORBIDDEN", "muted"),
        (400, "CHAT_RESTRICTED", "muted"),
        (400, "not enough rights to send photos to the chat", "media_barred"),
        (400, "not enough rights to send voice notes to the chat", "media_barred"),
        (400, "VOICE_MESSAGES_FORBIDDEN", "media_barred"),
        (400, "TOPIC_CLOSED", "topic_gone"),
        (400, "message thread not found", "topic_gone"),
        (400, "message is not modified: specified new message content", "unchanged"),
        (400, "MESSAGE_ID_INVALID", "message_gone"),
        (400, "message to edit not found", "message_gone"),
        (400, "message to delete not found", "message_gone"),
        (400, "message to be replied not found", "message_gone"),
        (400, "message can't be edited", "message_gone"),
        (400, "message can't be deleted", "not_allowed"),
        (400, "not enough rights to manage pinned messages in the chat", "not_allowed"),
        (400, "not enough rights to restrict/unrestrict chat member", "not_allowed"),
        (400, "method is available only for supergroups", "not_allowed"),
        (400, "user is an administrator of the chat", "not_allowed"),
        (400, "can't remove chat owner", "not_allowed"),
        (400, "BOT_NOT_ADMIN", "not_allowed"),
        (400, "query is too old and response timeout expired or query ID is invalid", "too_late"),
        (409, "terminated by other getUpdates request", "conflict"),
        (409, "can't use getUpdates method while webhook is active", "conflict"),
        (401, "", "token"),
        (404, "method not found", "rejected"),
    ],
)
async def test_each_of_telegrams_errors_is_understood(bare_stage, code, description, failure):
    api = Api(bare_stage.world.token, bare_stage.api_url, Clock())
    bare_stage.world.faults.add(Refuse(ApiError(code, description)))
    with pytest.raises(CallError) as raised:
        await api.call(GetMe())
    await api.close()
    assert raised.value.failure == failure


async def test_an_answer_too_new_to_read_is_a_call_that_went_through(bare_stage, monkeypatch, logs):
    api = Api(bare_stage.world.token, bare_stage.api_url, Clock())
    monkeypatch.setitem(METHODS, "getMe", lambda *_: {"id": "Ann"})
    results = await api.call(GetMe()), await api.attempt(GetMe())
    await api.close()
    assert results == ({"id": "Ann"}, None)
    assert [event["event"] for event in logs] == ["unreadable answer"]


async def test_a_server_that_describes_no_bot_is_explained_to_the_operator(bare_stage, monkeypatch):
    api = Api(bare_stage.world.token, bare_stage.api_url, Clock())
    monkeypatch.setitem(METHODS, "getMe", lambda *_: True)
    with pytest.raises(OperatorError, match="TELEGRAM_API_URL"):
        await api.identify()
    await api.close()

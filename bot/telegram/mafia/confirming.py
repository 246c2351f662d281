"""Asks before whatever cannot be undone. The question's button holds the request, so nothing is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from aiogram.methods import DeleteEphemeralMessage, DeleteMessage, SendMessage
from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.hosting.runner import DeniedError, NoRoomError
from bot.mafia import PublicView
from bot.telegram.delivery.methods import reply_markup, reply_to
from bot.telegram.delivery.pacer import Traffic
from bot.telegram.mafia.buttons import Buttons, Lasts, game_tag
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.updates.incoming import Press, thread_of

ANSWER = "sure"
_ANYONE = "-"


@dataclass(frozen=True)
class Question:
    html: Markup
    yes: str
    """The label of the button that goes ahead."""
    action: str
    """With `argument`, the game button that it stands for."""
    argument: str | int = ""


class UnconfirmedError(DeniedError):
    def __init__(self, public: PublicView, question: Question) -> None:
        super().__init__(question.html)
        self.public = public
        self.question = question


def require_confirmation(caller: Caller, public: PublicView, question: Question) -> None:
    """Call it after playing the command: nothing is saved, and nobody confirms what would be refused."""
    if not caller.confirmed:
        raise UnconfirmedError(public, question)


async def ask(games: Games, caller: Caller, unconfirmed: UnconfirmedError) -> None:
    question, button = unconfirmed.question, Buttons(unconfirmed.public, Lasts.GAME)
    # Telegram does not say who an anonymous admin is. The rules judge whoever presses.
    owner = _ANYONE if caller.anonymous else _owner(games, caller, game_tag(unconfirmed.public))
    yes = button(question.yes, ANSWER, f"{owner} {question.action} {question.argument}", "danger")
    keyboard = [[button(caller.t.plain("pace.no"), ANSWER, owner), yes]]
    await show_to_caller(games, caller, question.html, keyboard)


async def show_to_caller(games: Games, caller: Caller, html: Markup, keyboard: Keyboard) -> None:
    """After a press in a group, it is for the presser's eyes alone."""
    source = caller.source
    if caller.private or not isinstance(source, Press):
        if source.traffic is Traffic.OUTSIDER:
            source.traffic = Traffic.REPLY  # an admin with no seat, whose answer counts only in the group
        caller.show(html, keyboard)
        return
    # A secret's button is on an ephemeral message already, so this server knows of them.
    message = SendMessage(chat_id=caller.user.id, text=str(html), reply_markup=reply_markup(keyboard))
    place = {
        "chat_id": caller.chat_id,
        "message_thread_id": caller.topic,
        "reply_parameters": reply_to(thread_of(source.message) if source.message else None),
    }
    replies = games.services.replies
    if not await replies.ephemeral.send(message.model_copy(update=place), caller.user.id, source.query.id):
        replies.post(caller.user.id, message)
        caller.tell(caller.t("pace.confirm.in_private"), alert=True)


async def answer(handlers: Mapping[str, Handler], games: Games, caller: Caller) -> None:
    """Takes the question away, and after a yes does what was asked."""
    owner, action, argument = [*caller.argument.split(" ", 2), "", ""][:3]
    if caller.binding is None or owner not in (_ANYONE, _owner(games, caller, caller.binding.tag)):
        raise DeniedError(caller.t("mafia.foreign_button"))
    if action and action not in handlers:
        raise NoRoomError
    try:
        if action:
            await handlers[action](games, replace(caller, argument=argument, confirmed=True))
    finally:
        withdraw(games, caller)


def _owner(games: Games, caller: Caller, tag: str) -> str:
    return games.services.keys.sign("question", tag, caller.user.id)[:4].hex()


def withdraw(games: Games, caller: Caller) -> None:
    message, api = caller.source.message, games.services.api
    if message and message.ephemeral_message_id:
        api.fire(
            DeleteEphemeralMessage(
                chat_id=message.chat.id,
                receiver_user_id=caller.user.id,
                ephemeral_message_id=message.ephemeral_message_id,
            )
        )
    elif message:
        api.fire(DeleteMessage(chat_id=message.chat.id, message_id=message.message_id))

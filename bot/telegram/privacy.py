"""`/privacy` and `/forget`."""

from functools import partial

from aiogram.methods import EditMessageText

from bot.hosting.group_data import PERSONAL_RECORDS, erase_settings
from bot.hosting.messages import Button
from bot.hosting.room import by_person
from bot.i18n import Translator, translator
from bot.telegram.admins import is_admin
from bot.telegram.delivery.methods import reply_markup
from bot.telegram.fight.forgetting import forget_in_fights
from bot.telegram.updates.incoming import IncomingMessage, Press, Services
from bot.telegram.updates.router import Routes

_ROUTE = "forget"
_ERASE = "group"


def add_privacy_routes(routes: Routes, services: Services) -> None:
    routes.commands |= {"privacy": _explain, "forget": _forget}
    routes.presses[_ROUTE] = _answer_offer
    routes.removed_from_group = partial(_forget_group, services)


async def _words(source: IncomingMessage | Press, chat_id: int) -> Translator:
    return translator(await source.services.languages.saved(chat_id) or source.t.language)


async def _explain(incoming: IncomingMessage) -> None:
    incoming.reply((await _words(incoming, incoming.message.chat.id))("lobby.privacy"))


async def _forget(incoming: IncomingMessage) -> None:
    services, chat_id, user = incoming.services, incoming.message.chat.id, incoming.user
    t, sender = await _words(incoming, chat_id), (incoming.message.sender_chat or user).id
    if incoming.anonymous:
        said = [t("lobby.forget.anonymous")]
    else:
        await _take_out(services, user.id, user.username)
        said = [t("lobby.forget.done")]
        # In a group this would tell the others where they play.
        if incoming.private and await _is_playing(services, user.id):
            said.append(t("lobby.forget.playing"))
    keyboard = None
    if await is_admin(services.api, chat_id, sender):
        said.append(t("lobby.forget.offer"))
        erase = Button(t.plain("lobby.button.erase"), f"{_ROUTE}:{_ERASE}", style="danger")
        keyboard = [[Button(t.plain("lobby.button.keep"), f"{_ROUTE}:"), erase]]
    incoming.reply("\n\n".join(said), reply_markup(keyboard))


async def _answer_offer(press: Press) -> None:
    services, message = press.services, press.editable
    if message is None:
        press.answer(press.t.plain("bot.stale_button"))
        return
    if not await is_admin(services.api, message.chat.id, press.user.id):
        press.answer(press.t.plain("lobby.admins_only"), alert=True)
        return
    chat_id = message.chat.id
    t = await _words(press, chat_id)
    if press.data == _ERASE:
        await _forget_group(services, chat_id)
    text = str(t("lobby.forget.erased" if press.data == _ERASE else "lobby.forget.kept"))
    press.as_said(message).post(EditMessageText(chat_id=chat_id, message_id=message.message_id, text=text))


async def _is_playing(services: Services, user_id: int) -> bool:
    return await services.database.transact(lambda tx: tx.rooms.find(by_person(user_id)) is not None)


async def _take_out(services: Services, subject: int, username: str | None = None) -> None:
    """A person or a group. Each record has its own transaction, so none is held while another is awaited."""
    transact, now = services.database.transact, services.clock.now()
    for records in PERSONAL_RECORDS:
        for key in await transact(partial(records.naming, subject=subject, now=now)):
            await transact(partial(records.remove, key=key, subject=subject, now=now))
    await forget_in_fights(services, subject, username)


async def _forget_group(services: Services, chat_id: int) -> None:
    await services.database.transact(lambda tx: erase_settings(tx, chat_id))
    await _take_out(services, chat_id)
    services.languages.forget(chat_id)

"""From one game to the next: asking to be called, calling people to a new lobby, and the score."""

from functools import partial

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.messages import OutgoingMessage
from bot.hosting.rematches import REMATCHES, take_players
from bot.hosting.room import by_person
from bot.hosting.runner import DeniedError
from bot.hosting.score import SCORES, Score
from bot.hosting.waiting import WAITING_LISTS, start_waiting, take_waiting
from bot.i18n import translator
from bot.mafia import SetComputers
from bot.store.database import Transaction
from bot.telegram.mafia.buttons import free_button, game_tag
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.member_links import NEXT_GAME, link_parameter, send_to_private
from bot.telegram.mafia.views.score import score_text
from bot.wording.text import user_text

_MAX_TITLE = 60


def too_late(caller: Caller, html: Markup) -> DeniedError:
    """The answer to a latecomer."""
    return DeniedError(html, [[free_button(caller.t.plain("lobby.button.call_me"), "call")]])


async def call_me(games: Games, caller: Caller) -> None:
    if caller.private:
        raise DeniedError(caller.t("lobby.next.in_group"))
    if caller.anonymous:
        raise DeniedError(caller.t("lobby.next.anonymous"))
    if await games.probes.can_write_to(caller.user.id):
        await wait_for(games, caller, caller.chat_id)
    else:
        send_to_private(games, caller, link_parameter(games, caller.user.id, caller.chat_id, NEXT_GAME))


async def wait_for(games: Games, caller: Caller, group_id: int) -> None:
    language, now = caller.source.t.language, games.runner.clock.now()
    listed = await games.runner.database.transact(
        lambda tx: start_waiting(tx, group_id, caller.user.id, language, now)
    )
    caller.tell(caller.t("lobby.next.listed" if listed else "lobby.next.full"), alert=True)


async def stop_waiting(games: Games, caller: Caller) -> None:
    """For this group, or in private for all."""
    transact, user_id, now = games.runner.database.transact, caller.user.id, games.runner.clock.now()
    for key in await transact(lambda tx: WAITING_LISTS.naming(tx, user_id, now)):
        if caller.private or key == str(caller.chat_id):
            await transact(partial(WAITING_LISTS.remove, key=key, subject=user_id, now=now))
    caller.tell(caller.t("lobby.next.stopped"))


def gather(games: Games, change: RoomChange, caller: Caller, token: str | None = None) -> None:
    """Calls those who wait for this new lobby. A rematch's `token` also brings back the last game's seats."""
    room, tx, now = change.room, change.tx, change.now
    called = take_waiting(tx, room.group_id, now) if room.group_id else {}
    if token and (rematch := REMATCHES.load(tx, token, now)) and rematch.group_id == room.group_id:
        room.evening = rematch.evening
        change.play(SetComputers(None, rematch.computers, admin=True))
        called |= take_players(tx, token, now)
    chat = caller.source.message.chat if caller.source.message and not caller.private else None
    for user_id, language in called.items():
        if room.seats(user_id) or tx.rooms.find(by_person(user_id)):
            continue
        t = translator(language)
        if room.group_id:
            title = user_text(chat.title, _MAX_TITLE) if chat and chat.title else t("lobby.call.your_group")
            html = t("lobby.call.group", group=title)
            action = ("called", link_parameter(games, user_id, room.group_id, game_tag(room.public)))
        else:
            html, action = t("lobby.call.private"), ("again", str(token))
        join = free_button(t.plain("mafia.button.join"), *action, style="success")
        change.send(OutgoingMessage(user_id, str(html), [[join]], ranks_as_reply=True))


async def show_score(games: Games, caller: Caller) -> None:
    """A group's own, or in private that of the evening where the caller played last."""
    now = games.runner.clock.now()

    def read(tx: Transaction) -> Score | None:
        keys = SCORES.naming(tx, caller.chat_id, now)
        return SCORES.load(tx, keys[-1], now) if keys else None

    score = await games.runner.database.transact(read)
    caller.tell(score_text(caller.t, score) if score else caller.t("lobby.score.none"))

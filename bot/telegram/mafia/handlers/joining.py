"""Opening a group's lobby, and taking or leaving a seat in any."""

from dataclasses import replace

from aiogram.methods import GetChatMember
from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.preferences import Preferences, load_preferences
from bot.hosting.room import Person, Room, by_chat
from bot.hosting.runner import DeniedError, NoRoomError
from bot.hosting.setups import group_default
from bot.hosting.talk import load_mutes
from bot.mafia import Join, Mode, Touch
from bot.store.database import Transaction
from bot.telegram.delivery.pacer import Traffic
from bot.telegram.mafia.buttons import Binding, game_tag
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers import evening
from bot.telegram.mafia.handlers.member_links import NEXT_GAME, link_parameter, read_link, send_to_private
from bot.telegram.mafia.names import tidy_name
from bot.telegram.mafia.probes import may_delete
from bot.telegram.mafia.views.board import roster
from bot.telegram.mafia.views.phrases import Phrases


def introduce(change: RoomChange, caller: Caller, *, blocked: bool = False) -> None:
    """Tells the room who the caller is."""
    room, user = change.room, caller.user
    among_strangers = room.public.mode is Mode.PUBLIC
    name = tidy_name(user.first_name if among_strangers else user.full_name)
    person = Person(name, caller.source.t.language, None if among_strangers else user.username, blocked)
    person.mutes = [] if room.chat_id else load_mutes(change.tx, user.id, change.now)
    room.people.setdefault(user.id, person)


def seat(change: RoomChange, caller: Caller, *, blocked: bool = False) -> None:
    room, user = change.room, caller.user
    introduce(change, caller, blocked=blocked)
    change.play(Join(user.id))
    if len(room.public.people) >= room.public.rules.way.max_people:
        room.listing = None


async def open_or_show(
    games: Games, caller: Caller, preferences: Preferences | None = None, rematch: str | None = None
) -> None:
    """In a group, with its default unless `preferences` are given. Later pressers join the lobby."""
    if await games.find(caller):
        await (join if caller.pressed else show_board)(games, caller)
        return
    allow_new_lobby(games, caller)
    api = games.services.api
    bot = await api.attempt(GetChatMember(chat_id=caller.chat_id, user_id=api.bot.id))
    blocked = not caller.anonymous and not await games.probes.can_write_to(caller.user.id)
    post = await games.probes.post_commented_on(caller.source.message)

    def opening(tx: Transaction) -> Room:
        wanted = group_default(tx, caller.chat_id)
        if preferences and preferences != Preferences():
            wanted = preferences.over(load_preferences(tx, caller.chat_id))
        room = wanted.new_room(Mode.GROUP, games.runner.clock.now(), caller.t.language)
        return replace(
            room,
            chat_id=caller.chat_id,
            topic=caller.topic,
            comments_on=post,
            may_delete=bot is None or may_delete(bot),
        )

    def seat_host(change: RoomChange) -> None:
        if not caller.anonymous:
            seat(change, caller, blocked=blocked)
        if change.is_new:
            evening.gather(games, change, caller, rematch)

    await games.change(caller, seat_host, opening=opening)
    if blocked:
        send_to_private(games, caller, "game")


def allow_new_lobby(games: Games, caller: Caller) -> None:
    """Lobbies opened and dropped in turn would use up the group's messages."""
    if not caller.private and not games.throttles.lobbies_opened.allows((caller.chat_id, caller.user.id)):
        caller.source.traffic = Traffic.OUTSIDER
        raise DeniedError(caller.t("mafia.lobby.too_soon"))


async def show_board(games: Games, caller: Caller) -> None:
    def post_anew(change: RoomChange) -> Markup | None:
        room, seated = change.room, change.room.seats(caller.user.id)
        if seated:
            change.play(Touch())
        elif not room.in_lobby:
            phrases = Phrases(room, caller.t)
            raise evening.too_late(caller, phrases.lines(caller.t("mafia.under_way"), *roster(phrases)))
        if change.has_unsent_screen(caller.chat_id):
            return None
        if not caller.private and not games.throttles.boards_reposted.allows((caller.chat_id, seated)):
            caller.source.traffic = Traffic.OUTSIDER
            return caller.t("mafia.board.just_posted")
        room.post_anew(caller.chat_id)
        return None if caller.private else caller.signpost(room)

    await games.change(caller, post_anew)


async def join(games: Games, caller: Caller) -> None:
    room = (await games.look(caller)).room
    if caller.anonymous:
        raise DeniedError(caller.t("mafia.join.anonymous"))
    if not (room.in_lobby or caller.private or room.seats(caller.user.id)):
        raise evening.too_late(caller, caller.t("mafia.refused.already_started"))
    person = room.people.get(caller.user.id)
    in_doubt = room.in_lobby and not caller.private and (person is None or person.blocked)
    # The link seats anyone, so it also serves where Telegram does not say.
    if in_doubt and not await games.probes.can_write_to(caller.user.id):
        parameter = link_parameter(games, caller.user.id, caller.chat_id, game_tag(room.public))
        send_to_private(games, caller, parameter)
        return

    def take_seat(change: RoomChange) -> Markup:
        seat(change, caller)
        phrases = Phrases(change.room, caller.t)
        return caller.t(
            "mafia.join.done", name=phrases.name(caller.user.id), count=len(change.room.public.seats)
        )

    await games.change(caller, take_seat)


async def join_by_link(games: Games, caller: Caller) -> None:
    group_id, tag = read_link(games, caller)
    if tag == NEXT_GAME:
        await evening.wait_for(games, caller, group_id)
        return

    def take_seat(change: RoomChange) -> Markup | None:
        if not Binding(tag, "", "").is_current(change.room.public):
            raise NoRoomError
        if change.room.in_lobby and change.room.public.find(caller.user.id):
            return caller.t("mafia.joined.group")
        seat(change, caller)
        return None

    try:
        await games.change(caller, take_seat, by_chat(group_id))
    except NoRoomError:
        caller.tell(caller.t("mafia.join.too_late"))


async def answer_call(games: Games, caller: Caller) -> None:
    """They may have been put out of the group since they asked to be called."""
    group_id, _ = read_link(games, caller)
    room = await games.runner.look(by_chat(group_id))
    if room and room.comments_on is None and await games.probes.status_in(group_id, caller.user.id) == "left":
        raise DeniedError(caller.t("mafia.join.too_late"))
    await join_by_link(games, caller)

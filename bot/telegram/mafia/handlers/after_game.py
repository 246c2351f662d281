"""The talk that goes on for a few minutes after a game played through private chats."""

from collections.abc import Container

from markupsafe import Markup

from bot.hosting.messages import OutgoingMessage
from bot.hosting.room import Room, by_person, load_room
from bot.hosting.talk import AFTER_GAMES, AfterGame, load_mutes
from bot.i18n import translator
from bot.store.database import Transaction
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers import talk
from bot.telegram.mafia.handlers.leaving import leave
from bot.telegram.mafia.names import MAX_NAME
from bot.wording.text import one_line, user_text


async def relay(games: Games, caller: Caller) -> None:
    """For a line from someone who is in no game. It does nothing unless they have just finished one."""
    if await _pass_on(games, caller, skipped=[caller.user.id]) is False:
        caller.tell(caller.t("mafia.talk.unheard"))


async def relay_from_rematch(games: Games, caller: Caller, lobby: Room) -> None:
    """Those who have yet to join it hear the line too."""
    was_heard = await _pass_on(games, caller, skipped=lobby.public.people)
    if not was_heard or len(lobby.public.people) > 1:
        await talk.relay(games, caller)


async def _pass_on(games: Games, caller: Caller, skipped: Container[int]) -> bool | None:
    """Whether anyone is still there, or None if there is no such talk."""
    speaker, now, message = caller.user.id, games.runner.clock.now(), caller.source.message
    assert message is not None

    def pass_on(tx: Transaction) -> tuple[bool | None, set[bytes]]:
        key = next(reversed(AFTER_GAMES.naming(tx, speaker, now)), "")
        record = AFTER_GAMES.load(tx, key, now) if key else None
        if record is None or speaker not in record.people:
            return None, set()
        talk.check_line(caller, message.text)
        if record.among_strangers:
            talk.keep_to_limit(games, caller, record.people[speaker].spoke_at, now)
            AFTER_GAMES.save(tx, key, record, now)
        listeners = [
            each for each in sorted(record.people) if each not in skipped and not _is_playing(tx, each)
        ]
        lines = [
            OutgoingMessage(
                each, str(_line(record, speaker, each, message.text or "")), relayed=True
            ).queued()
            for each in listeners
            if speaker not in load_mutes(tx, each, now)
        ]
        return bool(listeners), tx.outbox.add(tx.records.key(AFTER_GAMES.kind, key), lines, now)

    was_heard, chats = await games.runner.database.transact(pass_on)
    games.runner.on_queued(chats)
    return was_heard


async def leave_game_or_talk(games: Games, caller: Caller) -> None:
    now = games.runner.clock.now()

    def step_out(tx: Transaction) -> bool:
        keys = AFTER_GAMES.naming(tx, caller.user.id, now)
        for key in keys:
            AFTER_GAMES.remove(tx, key, caller.user.id, now)
        return bool(keys)

    if caller.private and caller.room is None and await games.runner.database.transact(step_out):
        caller.tell(caller.t("pace.after_game.left"))
    else:
        await leave(games, caller)


def _is_playing(tx: Transaction, user_id: int) -> bool:
    """Whoever only waits in a lobby, such as the rematch's, still listens."""
    key = tx.rooms.find(by_person(user_id))
    room = load_room(tx, key, lock=False) if key else None
    return room is not None and not room.in_lobby


def _line(record: AfterGame, speaker: int, listener: int, text: str) -> Markup:
    t, talker = translator(record.people[listener].language), record.people[speaker]
    name = Markup("{}. {}").format(t.number(talker.seat), user_text(talker.name, MAX_NAME))
    return t("pace.after_game.line", name=name, text=one_line(text, talk.MAX_LINE))

"""The talk that goes on for a few minutes after a game played through private chats."""

from markupsafe import Markup

from bot.hosting.messages import OutgoingMessage
from bot.hosting.room import by_person, load_room
from bot.hosting.runner import DeniedError
from bot.hosting.talk import AFTER_GAMES, AfterGame, load_mutes
from bot.i18n import translator
from bot.store.database import Transaction
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.leaving import leave
from bot.telegram.mafia.handlers.talk import MAX_LINE, check_line, keep_to_limit
from bot.telegram.mafia.names import MAX_NAME
from bot.wording.text import one_line, user_text


async def relay(games: Games, caller: Caller) -> None:
    """For a line from someone who is in no game. It does nothing unless they have just finished one."""
    speaker, now, message = caller.user.id, games.runner.clock.now(), caller.source.message
    assert message is not None

    def pass_on(tx: Transaction) -> set[bytes]:
        key = next(reversed(AFTER_GAMES.naming(tx, speaker, now)), "")
        record = AFTER_GAMES.load(tx, key, now) if key else None
        if record is None or speaker not in record.people:
            return set()
        check_line(caller, message.text)
        if record.among_strangers:
            keep_to_limit(games, caller, record.people[speaker].spoke_at, now)
            AFTER_GAMES.save(tx, key, record, now)
        listeners = [each for each in sorted(record.people) if each != speaker and not _is_playing(tx, each)]
        if not listeners:
            raise DeniedError(caller.t("mafia.talk.unheard"))
        lines = [
            OutgoingMessage(
                each, str(_line(record, speaker, each, message.text or "")), relayed=True
            ).queued()
            for each in listeners
            if speaker not in load_mutes(tx, each, now)
        ]
        return tx.outbox.add(tx.records.key(AFTER_GAMES.kind, key), lines, now)

    games.runner.on_queued(await games.runner.database.transact(pass_on))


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
    return t("pace.after_game.line", name=name, text=one_line(text, MAX_LINE))

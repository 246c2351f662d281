"""What becomes of a game when something happens to its chats."""

from msgspec.structs import replace

from bot.hosting.host import Host
from bot.hosting.letters import read_letter
from bot.hosting.preferences import move_preferences
from bot.hosting.room import chat_door
from bot.hosting.timekeeper import GRACE
from bot.hosting.turn import Turn
from bot.mafia.commands import Abort, Away, Back, Grace
from bot.mafia.state import Closure
from bot.store.database import Transaction


class Mishaps:
    def __init__(self, host: Host) -> None:
        self._host = host

    async def prompt_was_late(self, room: bytes) -> None:
        def give_time(turn: Turn) -> None:
            turn.play(Grace(turn.now + GRACE))

        await self._host.change_if_any(room, give_time)

    async def topic_gone(self, room: bytes) -> None:
        """The game goes on in the group's main thread."""

        def leave_topic(turn: Turn) -> None:
            turn.room.topic = None

        await self._host.change_if_any(room, leave_topic)

    async def chat_unreachable(self, room: bytes, chat_id: int) -> None:
        def react(turn: Turn) -> None:
            if chat_id == turn.room.chat_id:
                lose_chat(turn)
            else:
                note_presence(turn, chat_id, blocked=True)

        await self._host.change_if_any(room, react)

    async def chat_moved(self, old_id: int, new_id: int) -> None:
        """A group became a supergroup. Telegram says so in three ways, so this may come more than once."""

        def follow(turn: Turn) -> None:
            turn.room.chat_id = new_id
            turn.room.menu = None

        def forward_waiting(tx: Transaction) -> set[bytes]:
            move_preferences(tx, old_id, new_id)
            chats = set()
            for message in tx.outbox.withdraw(tx.outbox.chat_key(old_id)):
                letter = replace(read_letter(message.content), chat_id=new_id)
                # Screens are left behind: the room posts them anew.
                if message.final and not letter.edit_only:
                    chats |= tx.outbox.add(message.room, [letter.queued()], message.queued_at)
            return chats

        self._host.on_queued(await self._host.database.transact(forward_waiting))
        await self._host.change_if_any(chat_door(old_id), follow)


def lose_chat(turn: Turn) -> None:
    turn.play(Abort(Closure.CHAT_LOST))


def note_presence(
    turn: Turn, user_id: int, *, blocked: bool | None = None, left_group: bool | None = None
) -> None:
    """A player is away while they have left the group or blocked the bot, and back when neither holds."""
    person = turn.room.people.get(user_id)
    if person is None or all(player.id != user_id for player in turn.room.game.people):
        return
    was_away = person.blocked or person.left_group
    person.blocked = person.blocked if blocked is None else blocked
    person.left_group = person.left_group if left_group is None else left_group
    if blocked or left_group:
        turn.play(Away(user_id))
    elif was_away and not (person.blocked or person.left_group):
        turn.play(Back(user_id))

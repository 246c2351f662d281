"""What becomes of a game when something happens to its chats."""

from msgspec.structs import replace

from bot.hosting.change import RoomChange
from bot.hosting.group_data import move_group
from bot.hosting.messages import read_outgoing
from bot.hosting.room import by_chat
from bot.hosting.runner import GRACE, GameRunner
from bot.mafia import Abort, Away, Back, Closure, Grace
from bot.store.database import Transaction


class ChatEvents:
    def __init__(self, runner: GameRunner) -> None:
        self._runner = runner

    async def prompt_was_late(self, room: bytes) -> None:
        def give_time(change: RoomChange) -> None:
            change.play(Grace(change.now + GRACE))

        await self._runner.change_if_any(room, give_time)

    async def message_lost(self, room: bytes, chat: bytes) -> None:
        """Its row was damaged. It may have been a screen, so those are posted anew."""

        def report(change: RoomChange) -> None:
            for chat_id in {change.room.chat_id, *change.room.people}:
                if chat_id and change.tx.outbox.chat_key(chat_id) == chat:
                    change.room.post_anew(chat_id)
                    change.send(self._runner.narrator.report_loss(change.room, chat_id))

        await self._runner.change_if_any(room, report)

    async def topic_gone(self, room: bytes) -> None:
        """The game goes on in the group's main thread."""

        def leave_topic(change: RoomChange) -> None:
            change.room.topic = None

        await self._runner.change_if_any(room, leave_topic)

    async def chat_unreachable(self, room: bytes, chat_id: int) -> None:
        def react(change: RoomChange) -> None:
            if chat_id == change.room.chat_id:
                lose_chat(change)
            else:
                note_presence(change, chat_id, blocked=True)

        await self._runner.change_if_any(room, react)

    async def chat_moved(self, old_id: int, new_id: int) -> None:
        """A group became a supergroup. Telegram says so in three ways, so this may come more than once."""

        def follow(change: RoomChange) -> None:
            change.room.chat_id = new_id
            change.room.menu = None

        def forward_waiting(tx: Transaction) -> set[bytes]:
            move_group(tx, old_id, new_id, self._runner.clock.now())
            chats = set()
            for message in tx.outbox.withdraw(tx.outbox.chat_key(old_id)):
                outgoing = read_outgoing(message.content)
                # Screens are left behind: the room posts them anew.
                if outgoing and message.final and not outgoing.edit_only:
                    moved = replace(outgoing, chat_id=new_id).queued()
                    chats |= tx.outbox.add(message.room, [moved], message.queued_at)
            return chats

        self._runner.on_queued(await self._runner.database.transact(forward_waiting))
        await self._runner.change_if_any(by_chat(old_id), follow)


def lose_chat(change: RoomChange) -> None:
    change.play(Abort(Closure.CHAT_LOST))


def note_presence(
    change: RoomChange, user_id: int, *, blocked: bool | None = None, left_group: bool | None = None
) -> None:
    """A player is away while they have left the group or blocked the bot, and back when neither holds."""
    person = change.room.people.get(user_id)
    if person is None or not change.room.seats(user_id):
        return
    was_away = person.blocked or person.left_group
    person.blocked = person.blocked if blocked is None else blocked
    person.left_group = person.left_group if left_group is None else left_group
    if blocked or left_group:
        change.play(Away(user_id))
    elif was_away and not (person.blocked or person.left_group):
        change.play(Back(user_id))

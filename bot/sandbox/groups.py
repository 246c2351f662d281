"""A group: who is in it, what the bot hears there, and what its owner can do to the bot."""

from collections.abc import Collection

from bot.sandbox.chats import Chat, Topic
from bot.sandbox.content import Content, compose
from bot.sandbox.errors import ApiError, Json, NotPossible, present
from bot.sandbox.members import EVERYTHING, Member, Sendable
from bot.sandbox.messages import CHANNEL_ID, Message
from bot.sandbox.server import Server
from bot.sandbox.users import LINKED_CHANNEL, User

_FIRST_SUPERGROUP_ID = -1_001_000_000_000
_FIRST_BASIC_ID = -4_000_000_000


class Group(Chat):
    def __init__(
        self, world: Server[Chat], title: str, owner: User, *, chat_id: int | None, basic: bool, forum: bool
    ) -> None:
        first_id = _FIRST_BASIC_ID if basic else _FIRST_SUPERGROUP_ID
        super().__init__(world, chat_id or first_id - world.next_serial())
        self.type = "group" if basic else "supergroup"
        self.title = title
        self.owner = owner
        self.forum = forum
        self.privacy = True
        self.bot_posted_last = False
        """Whether ours was the last bot to post. Clear it to play another bot's post."""
        self.migrated_to: Group | None = None
        next(self._ids)  # Message 1 is the group's creation, and in a forum the General topic.

    def to_json(self) -> Json:
        return {"id": self.id, "type": self.type, "title": self.title} | present(is_forum=self.forum)

    def check_access(self) -> None:
        if self.migrated_to:
            reason = "group chat was upgraded to a supergroup chat"
            raise ApiError(400, reason, migrate_to_chat_id=self.migrated_to.id)
        if self.bot_member.status == "kicked":
            raise ApiError(403, f"bot was kicked from the {self.type} chat")
        if self.bot_member.status == "left":
            raise ApiError(403, f"bot is not a member of the {self.type} chat")

    def reaches_bot(self, message: Message) -> bool:
        if not self.bot_member.is_present:
            return False
        if self.bot_member.is_admin or not self.privacy:
            return True
        if message.service or message.via_bot or message.receiver:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        command, addressee = message.content.command
        return (
            addressee == self.world.bot_username.lower()
            if addressee
            else bool(command) and self.bot_posted_last
        )

    def promote(self, user: User, *, can_delete: bool = True, anonymous: bool = False) -> None:
        """Makes a person, or `world.bot`, an administrator."""
        member = Member(user, "creator" if user is self.owner else "administrator", can_delete, anonymous)
        self.set_member(member, by=self.owner)

    def demote(self, user: User) -> None:
        """Makes an ordinary member of an administrator, or of a muted bot."""
        self.set_member(Member(user), by=self.owner)

    def add(self, user: User, *, by: User | None = None) -> None:
        """Adds a person, or `world.bot`, as an ordinary member."""
        self.set_member(Member(user), by=by or self.owner)
        self._notice(by or self.owner, new_chat_members=[user.to_json()])

    def kick(self, user: User) -> None:
        self._notice(self.owner, left_chat_member=user.to_json())
        self.set_member(Member(user, "kicked"), by=self.owner)

    def let_go(self, user: User) -> None:
        self._notice(user, left_chat_member=user.to_json())
        self.set_member(Member(user, "left"), by=user)

    def kick_bot(self) -> None:
        self.kick(self.world.bot)

    def mute_bot(self, only: Collection[Sendable] = EVERYTHING) -> None:
        self.set_member(Member(self.world.bot, "restricted", may_not_send=frozenset(only)), by=self.owner)

    def post_from_channel(self, text: str) -> Message:
        """Makes this a channel's discussion group. A reply to the post is a comment on it."""
        self.linked_chat_id = CHANNEL_ID
        return self.post(LINKED_CHANNEL, compose(text, text))

    def open_topic(self, name: str) -> int:
        if not self.forum:
            raise NotPossible("only a forum has topics")
        opening = self._notice(self.owner, forum_topic_created={"name": name, "icon_color": 0x6FB9F0})
        self.topics[opening.id] = Topic(opening)
        return opening.id

    def close_topic(self, topic: int) -> None:
        self.topics[topic].closed = True
        self._notice(self.owner, topic, forum_topic_closed={})

    def reopen_topic(self, topic: int) -> None:
        self.topics[topic].closed = False
        self._notice(self.owner, topic, forum_topic_reopened={})

    def migrate(self) -> "Group":
        """Upgrades a basic group, and returns the supergroup: a new chat, without the old messages."""
        if self.type != "group" or self.migrated_to:
            raise NotPossible("only a basic group can become a supergroup")
        successor = Group(self.world, self.title, self.owner, chat_id=None, basic=False, forum=False)
        successor.members, successor.privacy = dict(self.members), self.privacy
        self._notice(self.owner, migrate_to_chat_id=successor.id)
        successor._notice(self.owner, migrate_from_chat_id=self.id)
        self.migrated_to = successor
        return successor

    def _notice(self, sender: User, topic: int | None = None, **service: object) -> Message:
        return self.post(sender, Content(), topic=topic, service=service)

    def _thread_of(self, message: Message) -> int | None:
        if message.reply_to and self.type == "supergroup" and not self.forum:
            return message.reply_to.thread or message.reply_to.id or None
        return message.topic

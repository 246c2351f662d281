"""One bot, and the people and chats around it."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence

from bot.clock import Clock
from bot.sandbox.app_server import AppServer
from bot.sandbox.errors import ApiError
from bot.sandbox.faults import Call, Faults
from bot.sandbox.flood import FloodControl
from bot.sandbox.groups import Group
from bot.sandbox.members import Member
from bot.sandbox.people import Person

_FIRST_USER_ID = 7_100_000_000
_MAX_CALLS = 10_000


class World(AppServer):
    """Use it from the thread of the event loop that serves it."""

    def __init__(
        self,
        clock: Clock | None = None,
        *,
        token: str = "4200000042:sandbox",
        bot_username: str = "dicedon_bot",
        flood_limits: bool = True,
        history: int = 1000,
    ) -> None:
        """`history` is how many messages a chat keeps. Older ones count as deleted."""
        super().__init__(clock or Clock(), int(token.partition(":")[0]), bot_username, history)
        self.token = token
        self.token_revoked = False
        self.inline_mode = True
        self.knows_ephemeral = True
        """Clear it to play a server older than 10.3, which posts an ephemeral message for everyone."""
        self.flood = FloodControl(self.clock, enabled=flood_limits)
        self.faults = Faults()
        self.calls: deque[Call] = deque(maxlen=_MAX_CALLS)
        self.call_counts: Counter[str] = Counter()
        self.people: dict[int, Person] = {}
        self.usernames: dict[str, Person] = {}

    @property
    def errors(self) -> list[Call]:
        """The logged calls that Telegram would have refused. Injected faults are not among them."""
        return [call for call in self.calls if call.error and not call.fault]

    def person(
        self,
        name: str,
        *,
        username: str | None = None,
        language: str | None = "en",
        id: int | None = None,
        started: bool = True,
    ) -> Person:
        """The bot can write first only to someone who has `started` it."""
        person = Person(self, id or _FIRST_USER_ID + self.next_serial(), name, username, language, started)
        self.people[person.id] = person
        if username:
            self.usernames[username.lower()] = person
        self.changed()
        return person

    def group(
        self,
        title: str,
        members: Sequence[Person],
        *,
        owner: Person | None = None,
        admins: Iterable[Person] = (),
        bot_admin: bool = True,
        bot_can_delete: bool = True,
        privacy: bool = True,
        forum: bool = False,
        basic: bool = False,
        id: int | None = None,
    ) -> Group:
        """A supergroup, unless `basic`, that already holds the bot.

        Without an `owner` it belongs to someone made for the purpose, so that no member is an
        administrator by accident.
        """
        owner = owner or self.person("Owner", started=False)
        group = Group(self, title, owner, chat_id=id, basic=basic, forum=forum)
        group.privacy = privacy
        everyone = [
            *map(Member, members),
            *(Member(admin, "administrator", can_delete=True) for admin in admins),
            Member(owner, "creator", can_delete=True),
            Member(self.bot, "administrator", bot_can_delete) if bot_admin else Member(self.bot),
        ]
        group.members = {member.user.id: member for member in everyone}
        return group

    def revoke_token(self) -> None:
        self.token_revoked = True
        self.updates.end_poll(ApiError(401))

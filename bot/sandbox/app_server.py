"""What people's apps talk to, beyond their chats: the bot's menus, queries that await it, and files."""

from cachetools import FIFOCache

from bot.clock import Clock
from bot.sandbox.chats import Chat
from bot.sandbox.messages import Photo, Voice
from bot.sandbox.profile import Profile
from bot.sandbox.queries import InlineAnswer, Query
from bot.sandbox.server import Server

_MAX_REMEMBERED = 10_000
_MAX_PHOTOS = 200


class AppServer(Server[Chat]):
    def __init__(self, clock: Clock, bot_id: int, bot_username: str, history: int) -> None:
        super().__init__(clock, bot_id, bot_username, history)
        self.profile = Profile()
        self.queries: FIFOCache[str, Query] = FIFOCache(_MAX_REMEMBERED)
        self.inline_cache: FIFOCache[tuple[str, int | None], InlineAnswer] = FIFOCache(_MAX_REMEMBERED)
        self.voices: FIFOCache[str, Voice] = FIFOCache(_MAX_REMEMBERED)
        self.photos: FIFOCache[str, Photo] = FIFOCache(_MAX_PHOTOS)

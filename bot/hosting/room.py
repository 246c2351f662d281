"""A game with what the rules do not know: where it is played, by whom, and what is on show."""

from dataclasses import dataclass, field

import msgspec

from bot.hosting.messages import KEPT, Afterwards, Ephemeral
from bot.hosting.saving import to_json
from bot.hosting.score import Score
from bot.hosting.table import Table
from bot.hosting.views import GameViews
from bot.mafia import (
    FORMAT_VERSION,
    Choice,
    Closure,
    Game,
    Mode,
    Period,
    PublicView,
    is_playable,
    next_due,
    upgrade_game,
)
from bot.store.database import Transaction
from bot.store.errors import StoreError
from bot.store.rooms import RoomLookup, SavedRoom

_PERSON = "person"
_STATEMENTS_THAT_BURY = 3


def by_chat(chat_id: int) -> RoomLookup:
    return ("chat", chat_id)


def by_person(user_id: int) -> RoomLookup:
    return (_PERSON, user_id)


def by_code(code: str) -> RoomLookup:
    return ("code", code)


def by_listing(listing: str) -> RoomLookup:
    return ("listing", listing)


def is_personal(lookup: RoomLookup) -> bool:
    return lookup[0] == _PERSON


@dataclass(frozen=True, slots=True)
class Draft:
    """The first picks of a choice that takes several taps. The rules see only whole choices."""

    serial: int
    choice: Choice


@dataclass(slots=True)
class Person:
    name: str
    language: str
    username: str | None = None
    blocked: bool = False
    """The bot cannot write to them."""
    left_group: bool = False
    mutes: list[int] = field(default_factory=list)
    talks_to_dead: bool = False
    """Their lines are not meant as last words."""
    spoke_at: list[float] = field(default_factory=list)
    """When they wrote their latest lines to strangers."""
    rows_below: dict[int, int] = field(default_factory=dict)
    """How far talk has pushed their screens up, under the phase's serial."""
    postings: int = 0
    """Grows when their private screens are to be posted anew."""
    prompts_in_group: dict[str, int] = field(default_factory=dict)
    """The ephemeral messages that show them their prompts, by the prompt's name."""


@dataclass(frozen=True, slots=True)
class Menu:
    """The open page of the options or of the role editor."""

    chat_id: int
    page: str
    posting: int


class Shown(msgspec.Struct, frozen=True, omit_defaults=True):
    chat_id: int
    digest: str
    closing_text: str | None = msgspec.field(name="epitaph")
    ephemeral: Ephemeral | None = None
    afterwards: Afterwards = KEPT
    picture: str | None = None


@dataclass
class Room:
    game: Game
    language: str
    chat_id: int | None = None
    """The group, or the private chat of a table's moderator."""
    topic: int | None = None
    comments_on: int | None = None
    """The channel's post in whose comments the game is played."""
    may_delete: bool = True
    code: str | None = None
    listing: str | None = None
    """What a public lobby is listed as, for as long as it takes newcomers."""
    people: dict[int, Person] = field(default_factory=dict)
    postings: int = 0
    """Grows when the board is to be posted anew."""
    reposts: int = 0
    """How often talk has buried the lobby, so that it was posted anew."""
    evening: str | None = None
    """What a private game's score is kept under, if it is a rematch."""
    score: Score | None = None
    """The evening's, once this game has ended."""
    menu: Menu | None = None
    drafts: dict[int, Draft] = field(default_factory=dict)
    """By player, with 0 for a moderator's ruling."""
    table: Table | None = None
    shown: dict[str, Shown] = field(default_factory=dict)
    """The screens as last queued, by slot."""
    told: dict[str, list[int]] = field(default_factory=dict)
    """For each moment, the tellings used since all were last used up, with the latest last."""
    solo: str | None = None
    """For a game dealt by Play solo, the side that was asked for."""
    talk_below: dict[int, int] = field(default_factory=dict)
    """How many statements of computer players lie below the board, under the phase's serial."""
    graced_until: float = 0
    saved_at: float = 0

    def __post_init__(self) -> None:
        self._views = GameViews(self.game)

    @property
    def views(self) -> GameViews:
        if not self._views.are_of(self.game):
            self._views = GameViews(self.game)
        return self._views

    @property
    def public(self) -> PublicView:
        return self.views.public

    def seats(self, user_id: int) -> bool:
        """Whether they play, alive or dead."""
        return any(player.id == user_id for player in self.game.people)

    def draft_of(self, chooser: int | None) -> Choice | None:
        draft = self.drafts.get(chooser or 0)
        return draft.choice if draft and draft.serial == self.game.phase.serial else None

    def set_draft(self, chooser: int | None, begun: Choice | None) -> None:
        if begun is None:
            self.drafts.pop(chooser or 0, None)
        else:
            self.drafts[chooser or 0] = Draft(self.game.phase.serial, begun)

    def post_anew(self, chat_id: int) -> None:
        """Brings that chat's screens to its foot."""
        if chat_id == self.chat_id:
            self.postings += 1
        else:
            self.people[chat_id].postings += 1
            self.people[chat_id].rows_below = {}

    def follow_talk(self, statements: int) -> None:
        """After each look of the computer players. Once they fall silent, a buried board is posted anew."""
        serial = self.game.phase.serial
        self.talk_below = {serial: self.talk_below.get(serial, 0) + statements}
        if not statements and self.talk_below[serial] >= _STATEMENTS_THAT_BURY:
            self.talk_below = {}
            waiting = [person.id for person in self.game.people if person.alive]
            for chat_id in [self.chat_id] if self.chat_id and waiting else waiting:
                self.post_anew(chat_id)

    @property
    def due_at(self) -> float | None:
        """When the game's next alarm rings, or a table's countdown."""
        alarms = next_due(self.game), self.table.rings_at if self.table else None
        return min(filter(None, alarms), default=None)

    def ring_countdown(self, now: float) -> None:
        """An edit makes no sound, so the table is posted anew."""
        if self.table and self.table.rings_at and self.table.rings_at <= now:
            self.table.ring()
            self.postings += 1

    @property
    def in_lobby(self) -> bool:
        return self.game.phase.period is Period.LOBBY

    @property
    def offers_rematch(self) -> bool:
        """Whether the message that ends it has a button that brings back its settings."""
        game = self.game
        came_to_its_end = game.ending is not None or game.closure is Closure.LAPSED or self.table is not None
        return game.over and came_to_its_end and game.rules.mode is not Mode.PUBLIC

    @property
    def group_id(self) -> int | None:
        return self.chat_id if self.game.rules.mode is Mode.GROUP else None

    @property
    def lookups(self) -> set[RoomLookup]:
        if self.game.rules.mode is Mode.TABLE and self.chat_id:
            return {by_person(self.chat_id)}
        lookups = {by_person(player.id) for player in self.game.people}
        if self.chat_id:
            lookups.add(by_chat(self.chat_id))
        if self.code:
            lookups.add(by_code(self.code))
        if self.listing and self.in_lobby:
            lookups.add(by_listing(self.listing))
        return lookups


class NewerFormatError(Exception):
    """A newer worker saved this room, so this one must leave it alone."""


class UnreadableRoomError(Exception):
    """The room is damaged, or this version cannot decode it. It is left as it is."""

    def __init__(self, key: bytes) -> None:
        self.key = key


_decode_room = msgspec.json.Decoder(Room).decode


def load_room(tx: Transaction, key: bytes, *, lock: bool) -> Room | None:
    try:
        saved = tx.rooms.load(key, lock=lock)
        return read_room(saved) if saved else None
    except (StoreError, NewerFormatError):
        raise
    except Exception as error:
        raise UnreadableRoomError(key) from error


def read_room(saved: SavedRoom) -> Room:
    if saved.format > FORMAT_VERSION:
        raise NewerFormatError
    room = _decode_room(saved.content if saved.format == FORMAT_VERSION else _upgraded(saved))
    if not is_playable(room.game):
        raise NewerFormatError
    return room


def _upgraded(saved: SavedRoom) -> bytes:
    """A table keeps further games: one that is decided, and those that undo returns to."""
    room = msgspec.json.decode(saved.content)
    table = room["table"] or {"decided": None, "history": []}
    for holder, key in [
        (room, "game"),
        (table, "decided"),
        *((moment, "game") for moment in table["history"]),
    ]:
        holder[key] = holder[key] and upgrade_game(holder[key], saved.format)
    return to_json(room)


def write_room(key: bytes, room: Room) -> SavedRoom:
    return SavedRoom(key, FORMAT_VERSION, to_json(room))

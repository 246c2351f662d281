"""Decides when a chat may be sent its next message. One pacer serves dice and games alike."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from aiogram.methods import TelegramMethod
from cachetools import LRUCache

from bot.clock import Clock
from bot.limits import Window
from bot.telegram.api import Api
from bot.telegram.delivery.send_health import SendHealth
from bot.telegram.delivery.shared_limits import Limit, SharedLimits
from bot.telegram.failures import CallError

# Windows are a little longer than Telegram's, since the network can bunch up what we spread out.
_SLACK = 1.05
_MINUTE = 61
_CHAT_BURST = Limit(3, 3 * _SLACK)
_GROUP_MINUTE = 20
_TOKEN_SECOND = 30
# Once a group is busy its board is edited this often, which leaves half of its minute for other things.
_EDIT_GAP = 6
_BUSY_FROM = 7
# Edits count against the token's 30 messages a second, so votes that come close together share one.
_GATHER_AFTER_CHANGE = 3
_GATHER_AFTER_EDIT = 8
# While a board keeps changing, dice get only this much of that minute.
_REPLIES_BESIDE_BOARD = 6
_BOARD_MEMORY = 30
_OUTSIDERS_MINUTE = 3
_GAME_MEMORY = 15 * 60
_LONGEST_BACK_OFF = 30
_REMEMBERED_CHATS = 20_000


class Traffic(Enum):
    """From the most urgent down."""

    DELETION = auto()
    """Telegram does not count it as a message."""
    GAME = auto()
    GAME_EDIT = auto()
    """An edit that later content may replace, so it loses nothing by waiting."""
    ANSWER = auto()
    """To a player's question about the game."""
    REPLY = auto()
    """Dice, and whatever else is not about a game."""
    REPLY_EDIT = auto()
    OUTSIDER = auto()
    """To someone who is not in the group's game."""


_GAME = (Traffic.GAME, Traffic.GAME_EDIT)
_EDITS = (Traffic.GAME_EDIT, Traffic.REPLY_EDIT)
# How much of a group's minute each leaves to those above it: with no game lately, and with one.
_LEAVES = {
    Traffic.GAME: (0, 0),
    Traffic.GAME_EDIT: (0, 0),
    Traffic.ANSWER: (0, 3),
    Traffic.REPLY: (2, 8),
    Traffic.REPLY_EDIT: (2, 8),
    Traffic.OUTSIDER: (2, 10),
}


@dataclass(slots=True)
class _Lane:
    burst: Window = field(default_factory=lambda: Window(*_CHAT_BURST))
    minute: Window = field(default_factory=lambda: Window(_GROUP_MINUTE, _MINUTE))
    replies: Window = field(default_factory=lambda: Window(_REPLIES_BESIDE_BOARD, _MINUTE))
    outsiders: Window = field(default_factory=lambda: Window(_OUTSIDERS_MINUTE, _MINUTE))
    held_until: float = -math.inf
    failures: int = 0
    last_sent: dict[Traffic, float] = field(default_factory=dict)
    game_waiting: bool = False
    answer_waiting_until: float = -math.inf

    def last(self, *kinds: Traffic) -> float:
        return max(self.last_sent.get(kind, -math.inf) for kind in kinds)

    def leaves(self, traffic: Traffic, now: float) -> int:
        return _LEAVES[traffic][now - self.last(*_GAME) < _GAME_MEMORY]


class Pacer:
    def __init__(self, api: Api, clock: Clock, rate: float, shared: SharedLimits | None = None) -> None:
        self.enabled = rate > 0
        self.health = SendHealth(clock)
        self._api = api
        self._clock = clock
        count = max(1, int(rate))
        self._overall = Window(count, count / rate * _SLACK if rate else 0)
        self._shared = shared
        self._all_workers = Limit(max(count, _TOKEN_SECOND), _SLACK)
        self._lanes: LRUCache[int, _Lane] = LRUCache(_REMEMBERED_CHATS)

    async def wait_turn(self, chat_id: int, traffic: Traffic) -> None:
        """Returns when one message may go."""
        lane = self._lane(chat_id)
        while (delay := self.delay(chat_id, traffic)) > 0:
            await self._clock.sleep(delay)
        if not self.enabled or traffic is Traffic.DELETION:
            return
        # Booking a moment ahead, rather than competing for it, serves chats in the order they asked.
        moment = lane.last_sent[traffic] = max(self._clock.monotonic(), self._overall.opens_at())
        own = {Traffic.REPLY: [lane.replies], Traffic.OUTSIDER: [lane.outsiders]}.get(traffic, [])
        for window in (self._overall, lane.burst, lane.minute, *own):
            window.record(moment)
        # The chat's other queues may be told to hold off meanwhile.
        while (delay := max(moment, lane.held_until) - self._clock.monotonic()) > 0:
            await self._clock.sleep(delay)
        if self._shared:
            minute = Limit(_GROUP_MINUTE - lane.leaves(traffic, moment), _MINUTE)
            in_chat = [_CHAT_BURST, minute] if chat_id < 0 else [_CHAT_BURST]
            await self._shared.wait_turn(chat_id, self._all_workers, in_chat)

    def delay(self, chat_id: int, traffic: Traffic) -> float:
        """How long to wait before asking again. Nothing, or less, if a message may go."""
        lane, now, is_group = self._lane(chat_id), self._clock.monotonic(), chat_id < 0
        if not self.enabled or traffic is Traffic.DELETION:
            return lane.held_until - now
        moments = [now]
        if is_group and traffic in _EDITS and lane.minute.opens_at(_GROUP_MINUTE - _BUSY_FROM) > now:
            moments.append(lane.last(traffic) + _EDIT_GAP)
        if traffic in _GAME:
            # Replies may use the gap between a board's edits, but nothing else that the game is waiting for.
            lane.game_waiting = max(moments) <= now
        elif traffic is Traffic.ANSWER:
            # Dice would take each place in the burst as it opens.
            lane.answer_waiting_until = lane.burst.opens_at() + 1
        if traffic not in _GAME and (
            lane.game_waiting or (traffic is not Traffic.ANSWER and now < lane.answer_waiting_until)
        ):
            moments.append(now + 1)
        if is_group:
            moments.append(lane.minute.opens_at(lane.leaves(traffic, now)))
        if is_group and traffic is Traffic.REPLY:
            moments.append(min(lane.replies.opens_at(), lane.last(Traffic.GAME_EDIT) + _BOARD_MEMORY))
        if traffic is Traffic.OUTSIDER:
            moments.append(lane.outsiders.opens_at())
        return max(*moments, lane.held_until, lane.burst.opens_at()) - now

    def gathering_left(self, chat_id: int, changed_at: float) -> float:
        """How long an edit that gathers changes should still wait for more."""
        since_last = self._clock.monotonic() - self._lane(chat_id).last(Traffic.GAME_EDIT)
        # The clock may have been set back since.
        since_change = abs(self._clock.now() - changed_at)
        left = max(_GATHER_AFTER_EDIT - since_last, _GATHER_AFTER_CHANGE - since_change)
        return left if self.enabled else 0

    def room_for_outsiders(self, chat_id: int) -> int:
        """How many messages the group's minute can spare them now."""
        lane, now = self._lane(chat_id), self._clock.monotonic()
        return min(lane.outsiders.room(now), lane.minute.room(now) - lane.leaves(Traffic.OUTSIDER, now))

    async def send(self, chat_id: int, method: TelegramMethod[Any]) -> object:
        """One try. After a passing failure, the chat's next turn comes only when another is due."""
        lane = self._lane(chat_id)
        try:
            result = await self._api.call(method)
        except CallError as error:
            if error.unexpected:
                self.health.note_failure()
            if error.passing:
                pause = error.retry_after or min(2 ** min(lane.failures, 10), _LONGEST_BACK_OFF)
                lane.failures += 1
                lane.held_until = max(lane.held_until, self._clock.monotonic() + pause)
            raise
        self.health.note_success()
        lane.failures = 0
        return result

    def failures_in_a_row(self, chat_id: int) -> int:
        return self._lane(chat_id).failures

    def game_queue_empty(self, chat_id: int) -> None:
        self._lane(chat_id).game_waiting = False

    def _lane(self, chat_id: int) -> _Lane:
        lane = self._lanes.get(chat_id)
        if lane is None:
            lane = self._lanes[chat_id] = _Lane()
        return lane

"""Decides when a chat may be sent its next message. One pacer serves dice and games alike."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from aiogram.methods import TelegramMethod
from cachetools import LRUCache

from bot.clock import Clock
from bot.limits import Window
from bot.telegram.api import Api, CallError

# Windows are a little longer than Telegram's, since the network can bunch up what we spread out.
_SLACK = 1.05
_CHAT_BURST = 3
_GROUP_MINUTE = 20
# Once a group is busy its board is edited this often, which leaves half of its minute for other things.
_EDIT_GAP = 6
_BUSY_FROM = 7
# While a board keeps changing, dice get only this much of that minute.
_REPLIES_BESIDE_BOARD = 6
_BOARD_MEMORY = 30
# While a game runs, dice leave this much of the group's minute to it.
_KEPT_FOR_GAME = 4
_GAME_MEMORY = 15 * 60
_LONGEST_BACK_OFF = 30
_REMEMBERED_CHATS = 20_000


class Traffic(Enum):
    GAME = auto()
    GAME_EDIT = auto()
    """An edit that later content may replace, so it loses nothing by waiting."""
    REPLY = auto()


@dataclass(slots=True)
class _Lane:
    burst: Window = field(default_factory=lambda: Window(_CHAT_BURST, _CHAT_BURST * _SLACK))
    minute: Window = field(default_factory=lambda: Window(_GROUP_MINUTE, 61))
    replies: Window = field(default_factory=lambda: Window(_REPLIES_BESIDE_BOARD, 61))
    held_until: float = -math.inf
    failures: int = 0
    last_edit: float = -math.inf
    last_game_message: float = -math.inf
    game_waiting: bool = False


class Pacer:
    def __init__(self, api: Api, clock: Clock, rate: float) -> None:
        self._api = api
        self._clock = clock
        count = max(1, int(rate))
        self._overall = Window(count, count / rate * _SLACK) if rate else None
        self._lanes: LRUCache[int, _Lane] = LRUCache(_REMEMBERED_CHATS)

    async def wait_turn(self, chat_id: int, traffic: Traffic) -> bool:
        """Returns when one message may go, and says whether that took any waiting."""
        lane, waited = self._lane(chat_id), False
        while (delay := self._delay(chat_id, lane, traffic)) > 0:
            waited = True
            await self._clock.sleep(delay)
        if self._overall is None:
            return waited
        # Booking a moment ahead, rather than competing for it, serves chats in the order they asked.
        now = self._clock.now()
        moment = max(now, self._overall.opens_at())
        for window in (self._overall, lane.burst, lane.minute):
            window.record(moment)
        if traffic is Traffic.REPLY:
            lane.replies.record(moment)
        else:
            lane.last_game_message = moment
        if traffic is Traffic.GAME_EDIT:
            lane.last_edit = moment
        # The chat's other queue may be told to hold off meanwhile.
        while (delay := max(moment, lane.held_until) - self._clock.now()) > 0:
            await self._clock.sleep(delay)
        return waited or moment > now

    async def send(self, chat_id: int, method: TelegramMethod[Any]) -> object:
        """One try. After a passing failure, the chat's next turn comes only when another is due."""
        lane = self._lane(chat_id)
        try:
            result = await self._api.call(method)
        except CallError as error:
            if error.passing:
                back_off = min(2 ** min(lane.failures, 10), _LONGEST_BACK_OFF)
                lane.failures += 1
                lane.held_until = max(lane.held_until, self._clock.now() + (error.retry_after or back_off))
            raise
        lane.failures = 0
        return result

    def game_queue_empty(self, chat_id: int) -> None:
        self._lane(chat_id).game_waiting = False

    def _lane(self, chat_id: int) -> _Lane:
        lane = self._lanes.get(chat_id)
        if lane is None:
            lane = self._lanes[chat_id] = _Lane()
        return lane

    def _delay(self, chat_id: int, lane: _Lane, traffic: Traffic) -> float:
        now = self._clock.now()
        if self._overall is None:
            return lane.held_until - now
        is_group = chat_id < 0
        if traffic is Traffic.REPLY:
            spare = _KEPT_FOR_GAME if now - lane.last_game_message < _GAME_MEMORY else 0
            not_before = now + 1 if lane.game_waiting else now
            if is_group and now - lane.last_edit < _BOARD_MEMORY:
                not_before = max(not_before, min(lane.replies.opens_at(), lane.last_edit + _BOARD_MEMORY))
        else:
            spare = 0
            busy = is_group and lane.minute.opens_at(_GROUP_MINUTE - _BUSY_FROM) > now
            not_before = lane.last_edit + _EDIT_GAP if busy and traffic is Traffic.GAME_EDIT else now
            # Replies may use the gap between a board's edits, but nothing else that the game is waiting for.
            lane.game_waiting = not_before <= now
        minute = lane.minute.opens_at(spare) if is_group else now
        return max(not_before, lane.held_until, lane.burst.opens_at(), minute) - now

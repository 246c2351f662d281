"""The tracker's buttons. They are not signed, since the tracker judges a press by who made it."""

from enum import StrEnum
from typing import NamedTuple, Self

from bot.dice.limits import MAX_NAME
from bot.dice.tracker import Fighter, Tracker
from bot.hosting.messages import Button, Keyboard
from bot.i18n import Translator
from bot.wording.text import cut

ROUTE = "t"


class Action(StrEnum):
    NEXT = "n"
    BACK = "b"
    JOIN = "j"
    END_TURN = "e"
    REMOVE = "r"


class ButtonData(NamedTuple):
    action: Action
    token: str
    topic: int | None
    number: int = 0
    """Of the turn to end, or of the fighter to remove."""

    @classmethod
    def read(cls, data: str) -> Self | None:
        try:
            action, token, topic, number = data.split(":")
            return cls(Action(action), token, int(topic) or None, int(number))
        except ValueError:
            return None

    def __str__(self) -> str:
        return f"{ROUTE}:{self.action}:{self.token}:{self.topic or 0}:{self.number}"


def board_keyboard(token: str, topic: int | None, t: Translator) -> Keyboard:
    back, join, forward = (
        str(ButtonData(each, token, topic)) for each in (Action.BACK, Action.JOIN, Action.NEXT)
    )
    return [
        [
            Button(t.plain("fight.button.back"), back),
            Button(t.plain("fight.button.next"), forward, style="primary"),
        ],
        [Button(t.plain("fight.button.join"), join)],
    ]


def turn_keyboard(token: str, topic: int | None, tracker: Tracker, t: Translator) -> Keyboard:
    end_turn = Button(
        t.plain("fight.button.next"), str(ButtonData(Action.END_TURN, token, topic, tracker.turns))
    )
    fallen = [tracker.current] if tracker.current and tracker.current.is_fallen_monster else []
    return [[end_turn], *removal_keyboard(token, topic, fallen, t)]


def removal_keyboard(token: str, topic: int | None, fighters: list[Fighter], t: Translator) -> Keyboard:
    return [
        [
            Button(
                t.plain("fight.button.remove", name=cut(fighter.name, MAX_NAME)),
                str(ButtonData(Action.REMOVE, token, topic, fighter.number)),
            )
        ]
        for fighter in fighters
    ]

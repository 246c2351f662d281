"""The foot of the board: the buttons for a player's own business."""

from bot.hosting.messages import Button, Keyboard
from bot.mafia import PublicView, When
from bot.telegram.mafia.buttons import Buttons, Lasts, free_button, rows
from bot.telegram.mafia.views.phrases import Phrases


def shared_foot(phrases: Phrases) -> Keyboard:
    """In a group. Which of them show depends on public facts, and never on who could use them."""
    public, label = phrases.public, phrases.t.plain
    lasting = Buttons(public, Lasts.GAME)
    people = [public[player] for player in public.people]
    is_night = public.phase.is_night
    act = Buttons(public, Lasts.DAY)(label("mafia.button.act"), "act", style="primary" if is_night else None)
    calls = [
        *[act] * (is_night or _has_day_actions(public)),
        *[lasting(label("pace.button.words"), "words")] * any(seat.may_wish for seat in people),
        *[back_button(phrases, lasting)] * any(seat.stand_in and seat.alive for seat in people),
        *_timeout(phrases, Buttons(public)),
    ]
    # Latecomers get it where there is room, and with the answer to /join.
    next_game = [] if public.ballots else [free_button(label("lobby.button.call_me"), "call")]
    return [*rows(calls, 2), _role_and_leave(phrases, lasting), *rows(next_game, 1)]


def own_foot(phrases: Phrases, reader: int) -> Keyboard:
    public, label = phrases.public, phrases.t.plain
    lasting = Buttons(public, Lasts.GAME, reader)
    my_role, leave = _role_and_leave(phrases, lasting)
    timeout = _timeout(phrases, Buttons(public, owner=reader))
    return [row for row in (timeout, [my_role, lasting(label("mafia.button.mute"), "mute"), leave]) if row]


def back_button(phrases: Phrases, buttons: Buttons) -> Button:
    return buttons(phrases.t.plain("pace.button.back"), "back", style="success")


def _role_and_leave(phrases: Phrases, buttons: Buttons) -> list[Button]:
    label = phrases.t.plain
    return [buttons(label("mafia.button.my_role"), "role"), buttons(label("mafia.button.leave"), "leave")]


def _timeout(phrases: Phrases, buttons: Buttons) -> list[Button]:
    return [buttons(phrases.t.plain("mafia.button.timeout"), "timeout")] * phrases.public.phase.overdue


def _has_day_actions(public: PublicView) -> bool:
    return any(each.when in (When.DAY, When.AHEAD, When.DEAD) for each in public.scenario.ability.values())

"""The buttons that deal a solo game."""

from bot.hosting.messages import Button, Keyboard
from bot.hosting.rematches import rematch_token
from bot.hosting.solo import Side
from bot.i18n import Translator
from bot.mafia import SCENARIOS
from bot.telegram.mafia.buttons import free_button, rows
from bot.telegram.mafia.views.phrases import Phrases

SOLO = "solo"
CHOOSE_SCENARIO = "?"


def solo_buttons(t: Translator) -> Keyboard:
    return [[free_button(t.plain("talk.solo.any"), SOLO, style="success")], *rows(_sides(t, ""), 2)]


def solo_rematch(phrases: Phrases) -> Keyboard:
    """The same again, another side, or another scenario."""
    t, scenario, side = phrases.t, phrases.public.scenario, phrases.room.solo
    same = f"{scenario.id} {rematch_token(phrases.room)}"  # the token carries tonight's score on
    again = free_button(t.plain("mafia.button.play_again"), SOLO, f"{side} {same}", "primary")
    other = free_button(t.plain("talk.solo.other"), SOLO, f"{side} {CHOOSE_SCENARIO}")
    return [[again], *rows([] if scenario.undealt else _sides(t, same), 2), [other]]


def solo_scenarios(t: Translator, side: Side) -> Keyboard:
    return rows(
        (free_button(t.plain(f"mafia.value.SCENARIO.{id}"), SOLO, f"{side} {id}") for id in SCENARIOS), 2
    )


def _sides(t: Translator, rest: str) -> list[Button]:
    return [
        free_button(t.plain(f"talk.solo.{side}"), SOLO, f"{side} {rest}") for side in (Side.TOWN, Side.EVIL)
    ]

"""The scenarios as a list to choose from."""

from collections.abc import Callable

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.i18n import Translator
from bot.mafia import SCENARIOS, Scenario
from bot.telegram.mafia.buttons import rows
from bot.telegram.mafia.views.phrases import lines

_UNFOLDED = 3


def offered_scenarios(language: str) -> list[Scenario]:
    """What that language's players know comes first."""
    return sorted(SCENARIOS.values(), key=lambda scenario: language not in scenario.known_in)


def scenario_name(t: Translator, scenario: str) -> Markup:
    return t(f"mafia.value.SCENARIO.{scenario}")


def scenario_picker(
    t: Translator, current: str, button: Callable[[str, str], Button]
) -> tuple[Markup, Keyboard]:
    """`button` is given a label and a scenario's id."""
    offered = offered_scenarios(t.language)
    buttons = (
        button("✓ " * (each.id == current) + scenario_name(t, each.id).unescape(), each.id)
        for each in offered
    )
    # Unfolded, the list would push the first ones off a phone's screen.
    described = [_line(t, each) for each in offered]
    rest = Markup("<blockquote expandable>{}</blockquote>").format(lines(t, *described[_UNFOLDED:]))
    return lines(t, t("lobby.scenarios"), *described[:_UNFOLDED], rest), rows(buttons, 2)


def _line(t: Translator, scenario: Scenario) -> Markup:
    least, most, pitch = scenario.sizes[0], scenario.sizes[-1], f"lobby.pitch.{scenario.id}"
    sizes = t("lobby.sizes", least=least, most=most) if least < most else t.number(least)
    heading = Markup("<b>{}</b> (👥 {})").format(scenario_name(t, scenario.id), sizes)
    return heading + " — " + t(pitch) if t.knows(pitch) else heading

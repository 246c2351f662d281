"""Why a lobby cannot be played, and the nearest thing that can."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.mafia import MIN_PLAYERS, Disclosure, Option, Reason, Scenario
from bot.telegram.mafia.buttons import Buttons
from bot.telegram.mafia.views.phrases import Phrases, listed
from bot.telegram.mafia.views.scenarios import offered_scenarios, scenario_name

_MOST_CHANGES_LISTED = 8


def may_show_roles(phrases: Phrases) -> bool:
    """To every player."""
    return phrases.public.rules[Option.SETUP] == Disclosure.OPEN


def advice(phrases: Phrases, *, with_roles: bool) -> Markup:
    """For a set-up that has a fault. Without `with_roles` it says nothing that depends on them."""
    t, public, fault = phrases.t, phrases.public, phrases.room.views.setup.fault
    assert fault
    if len(public.seats) not in public.scenario.sizes:
        name, other = scenario_name(t, public.scenario.id), _scenario_for_table(phrases)
        reason = t("lobby.too_many", scenario=name, n=fault.number)
        return phrases.lines(
            phrases.refusal(fault) if fault.reason == Reason.TOO_FEW_PLAYERS else "⚠️ " + reason,
            t("lobby.nearest.scenario", scenario=scenario_name(t, other.id)) if other else None,
        )
    if not with_roles:
        return t("mafia.lobby.unplayable")
    remedy = phrases.room.views.remedy
    counts = [phrases.role(role) + f" ×{t.number(count)}" for role, count in remedy.counts.items()]
    return phrases.lines(
        "⚠️ " + phrases.refusal(fault),
        t("lobby.nearest.roles", roles=listed(t, counts))
        if 0 < len(counts) <= _MOST_CHANGES_LISTED
        else None,
        t("lobby.nearest.seats", n=remedy.seats) if remedy.seats else None,
    )


def remedy_buttons(phrases: Phrases, *, with_roles: bool) -> Keyboard:
    t, public, button = phrases.t, phrases.public, Buttons(phrases.public)
    if phrases.room.views.setup.fault is None:
        return []
    size, sizes, keyboard = len(public.seats), public.scenario.sizes, []
    if size in sizes:
        mends = with_roles and phrases.room.views.remedy.counts
        return [[button(t.plain("lobby.button.nearest"), "mend", style="success")]] if mends else []
    # Every new lobby is short of the least table, and its own button for computer players will do.
    if size < sizes[0] > MIN_PLAYERS and not public.rules.way.moderated:
        keyboard.append([button(t.plain("lobby.button.fill", n=sizes[0] - size), "bots", "fill")])
    if other := _scenario_for_table(phrases):
        label = t.plain("lobby.button.switch", scenario=scenario_name(t, other.id))
        keyboard.append([button(label, "switch", other.id)])
    return keyboard


def _scenario_for_table(phrases: Phrases) -> Scenario | None:
    size = len(phrases.public.seats)
    return next((each for each in offered_scenarios(phrases.room.language) if size in each.sizes), None)

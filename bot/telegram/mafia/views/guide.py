"""The rules and the roles, for someone who is learning."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.i18n import Translator
from bot.mafia import SCENARIOS, Mode, Option, Rules, Scenario
from bot.telegram.mafia.buttons import free_button, rows
from bot.telegram.mafia.views.phrases import lines, role_label

_ROLES_ON_ONE_PAGE = 14
_COMMANDS_IN_TIPS = {"kill", "heal", "whois"}


def day_rules_key(t: Translator, rules: Rules) -> str:
    """A scenario has words of its own for a day that no option changes."""
    own = f"roles.rules.{rules.scenario}.day"
    return own if t.knows(own) else f"roles.rules.voting.{rules[Option.VOTING]}"


def rules_text(t: Translator, rules: Rules) -> Markup:
    scenario = rules.scenario
    t = Translator(t.language, variant=scenario)
    play = [t(f"roles.rules.{scenario}.night"), "", t(day_rules_key(t, rules))]
    tips: Markup | None
    if rules.mode is Mode.TABLE:
        tips = t("table.use_buttons")
        # A scenario with a day of its own was made for a table, and its words hold there.
        if not t.knows(f"roles.rules.{scenario}.day"):
            play = [t("table.rules.night"), "", t("table.rules.day")]
    else:
        typed = {ability.command for ability in SCENARIOS[scenario].ability.values()}
        tips = t("roles.rules.commands") if typed >= _COMMANDS_IN_TIPS else None
    return lines(
        t,
        t(f"roles.rules.{scenario}.idea"),
        "",
        *play,
        "",
        t(f"roles.rules.{scenario}.winning"),
        t("roles.rules.to_the_last") if rules[Option.MAFIA_STATE] else None,
        *(["", tips] if tips else []),
    )


def role_buttons(t: Translator, scenario: Scenario, side: str) -> Keyboard:
    """A scenario with many roles shows one side's."""
    roles, tabs = scenario.roles, []
    if len(roles) > _ROLES_ON_ONE_PAGE:
        roles = tuple(role for role in roles if role.faction.side == side)
        tabs = [
            free_button(
                "✓ " * (each == side) + t.plain(f"roles.side.{each}"), "guide", f"{scenario.id} {each}"
            )
            for each in scenario.sides
        ]
    buttons = (
        free_button(role_label(t, role).unescape(), "guide", f"{scenario.id} {side} {role.id}")
        for role in roles
    )
    others = free_button(t.plain("lobby.button.other_scenarios"), "guide", scenario.id)
    return [*rows(tabs, 3 if len(tabs) > 4 else 4), *rows(buttons, 2), [others]]

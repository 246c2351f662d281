"""The rules and the roles, for someone who is learning."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.i18n import Translator
from bot.mafia import Mode, Option, Rules, all_roles
from bot.telegram.mafia.buttons import free_button, rows
from bot.telegram.mafia.views.phrases import lines, role_label


def day_rules_key(t: Translator, rules: Rules) -> str:
    """A scenario has words of its own for a day that no option changes."""
    own = f"roles.rules.{rules.scenario}.day"
    return own if t.knows(own) else f"roles.rules.voting.{rules[Option.VOTING]}"


def rules_text(t: Translator, rules: Rules) -> Markup:
    scenario = rules.scenario
    if rules.mode is Mode.TABLE:
        play, tips = [t("table.rules.night"), "", t("table.rules.day")], t("table.use_buttons")
    else:
        play = [t(f"roles.rules.{scenario}.night"), "", t(day_rules_key(t, rules))]
        tips = t("roles.rules.commands")
    return lines(
        t,
        t(f"roles.rules.{scenario}.idea"),
        "",
        *play,
        "",
        t(f"roles.rules.{scenario}.winning"),
        t("roles.rules.to_the_last") if rules[Option.MAFIA_STATE] else None,
        "",
        tips,
    )


def role_buttons(t: Translator) -> Keyboard:
    buttons = (
        free_button(role_label(t, role).unescape(), "roles", key) for key, (_, role) in all_roles().items()
    )
    return rows(buttons, 2)

"""The rules and the roles, for someone who is learning."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.i18n import Translator
from bot.mafia.options import Mode, Rules
from bot.mafia.roles import ROLES, Role
from bot.telegram.mafia.buttons import free_button, rows
from bot.telegram.mafia.views.words import lines, role_label


def rules_text(t: Translator, mode: Mode, rules: Rules) -> Markup:
    scenario = rules.scenario
    if mode is Mode.TABLE:
        play, tips = [t("table.rules.night"), "", t("table.rules.day")], t("table.use_buttons")
    else:
        play = [t(f"roles.rules.{scenario}.night"), "", t(f"roles.rules.voting.{rules.voting}")]
        tips = t("roles.rules.commands")
    return lines(
        t,
        t(f"roles.rules.{scenario}.idea"),
        "",
        *play,
        "",
        t(f"roles.rules.{scenario}.winning"),
        t("roles.rules.to_the_last") if rules.mafia_state else None,
        "",
        tips,
    )


def role_buttons(t: Translator) -> Keyboard:
    # The classic four lead, since every newcomer meets them first.
    roles = sorted(Role, key=lambda role: not ROLES[role].classic)
    return rows((free_button(role_label(t, role).unescape(), "roles", role) for role in roles), 2)

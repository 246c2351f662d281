"""A group's saved set-ups, and the card that a set-up's link opens."""

import zlib

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.hosting.preferences import Preferences
from bot.hosting.setups import MAX_SETUPS, Setups
from bot.i18n import Translator
from bot.mafia import Mode, Option, options_in_use, rules_for, scenario_of
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.views.option_pages import option_state
from bot.telegram.mafia.views.phrases import lines, listed, role_label, shown_name
from bot.telegram.mafia.views.scenarios import scenario_name


def name_tag(name: str) -> str:
    """Stands for a set-up on a button, where a name may not fit and a place in the list may change."""
    return f"{zlib.crc32(name.encode()):x}"


def setups_page(t: Translator, setups: Setups) -> tuple[Markup, Keyboard]:
    """It says nothing of their roles, which may be a secret."""
    entries, keyboard = [], []
    for name, setup in setups.named.items():
        star, tag = "⭐" if name == setups.default else "☆", name_tag(name)
        scenario = scenario_name(t, setup.rules(Mode.GROUP).scenario)
        entries.append(Markup("{} <b>{}</b> · {}").format(star, shown_name(name, t.right_to_left), scenario))
        tools = {"default": star, "link": "🔗", "delete": "🗑"}
        keyboard += [
            [free_button(f"▶️ {name}", "setup", f"use {tag}")],
            [free_button(label, "setup", f"{action} {tag}") for action, label in tools.items()],
        ]
    html = lines(
        t,
        t("lobby.setups.title"),
        *entries,
        t("lobby.setups.legend") if entries else None,
        "",
        t("lobby.setups.how", most=MAX_SETUPS),
    )
    return html, [
        *keyboard,
        [free_button(t.plain("lobby.button.save"), "setup", "save")],
        [free_button(t.plain("lobby.button.link"), "setup", "link")],
        [free_button(t.plain("mafia.button.done"), "setup", "close", "primary")],
    ]


def setup_card(t: Translator, setup: Preferences, link: str) -> Markup:
    """What differs from its scenario as that comes."""
    rules = setup.rules(Mode.GROUP)
    plain, scenario = rules_for(Mode.GROUP, {Option.SCENARIO: rules.scenario}), scenario_of(rules)
    changed = [option for option in options_in_use(rules) if rules[option] != plain[option]]
    roles = [
        *(role_label(t, scenario.role[role]) + f" ×{t.number(count)}" for role, count in setup.lineup.pinned),
        *(t(f"roles.attribute.{attribute}.name") for attribute in setup.lineup.attributes),
    ]
    return lines(
        t,
        t("lobby.setups.card", scenario=scenario_name(t, scenario.id)),
        *(option_state(t, option, rules[option]) for option in changed),
        t("lobby.setups.roles", roles=listed(t, roles)) if roles else None,
        "",
        t("lobby.setups.keep", link=link),
    )

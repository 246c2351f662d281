"""The options in words, a few to a page. A lobby and a group's own settings share these pages."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.hosting.preferences import LANG
from bot.i18n import LANGUAGES, Translator
from bot.mafia import Option, OptionValue, Rules, options_in_use, pace_of, settings_of
from bot.telegram.mafia.buttons import free_button, rows
from bot.telegram.mafia.options import values_of
from bot.telegram.mafia.views.phrases import lines, listed
from bot.telegram.mafia.views.scenarios import scenario_picker

ButtonMaker = Callable[[str, str, str], Button]
"""Given a label, an action and its argument."""

OPTIONS_PAGE, TYPED_PAGE, LANGUAGE_PAGE, SCENARIO_PAGE = "options", "typed", "language", "scenario"
_RESET_PAGE = "reset"
QUICK_SCENARIO_PAGE = "pick"
"""The picker as the lobby's own button opens it, which closes with the choice."""

# The first takes every option that no other lists.
_TABS = {
    OPTIONS_PAGE: "",
    "time": "PACE NIGHT-TIME DAY-TIME SPEECH-TIME FAST-NIGHT AUTO-START AUTO-TIMEOUT IDLE",
    "news": "REVEAL SETUP SHOW-MAFIA HINTS SECRET-VOTE PICTURES",
    "chat": "DEAD-TALK NIGHT-TALK OUTSIDER-TALK LAST-WORDS VOICE ALIASES",
}
_TAB_OF = {option: tab for tab, options in _TABS.items() for option in options.split()}
SETTINGS_PAGES = (*_TABS, TYPED_PAGE, LANGUAGE_PAGE, SCENARIO_PAGE, QUICK_SCENARIO_PAGE, _RESET_PAGE)
_USUAL_SECONDS = (30, 45, 60, 90, 120, 180, 240, 360, 600, 900)
_USUAL_SHORT_SECONDS = (0, 20, 30, 40, 60, 90, 120)
_MOST_VALUES_LISTED = 12


def tab_of(option: str) -> str:
    return _TAB_OF.get(option, OPTIONS_PAGE)


def settings_page(
    t: Translator, rules: Rules, chat_options: Mapping[str, OptionValue], page: str, button: ButtonMaker
) -> tuple[Markup, Keyboard]:
    """`chat_options` are those of the chat that can be set here."""
    if page == LANGUAGE_PAGE:
        languages = (button(name, "opt", f"{LANG} {code}") for code, name in LANGUAGES.items())
        return t("mafia.menu.language"), rows(languages, 2)
    if page == _RESET_PAGE:
        keep = button(t.plain("lobby.button.keep"), "menu", OPTIONS_PAGE)
        return t("lobby.reset.ask"), [[keep, button(t.plain("lobby.button.reset"), "reset", "")]]
    if page in (SCENARIO_PAGE, QUICK_SCENARIO_PAGE):
        return scenario_picker(t, rules.scenario, lambda label, id_: button(label, "opt", f"SCENARIO {id_}"))
    values = {**{str(option): rules[option] for option in options_in_use(rules)}, **chat_options}
    states = {name: option_state(t, name, value) for name, value in values.items()}
    if Option.PACE in states:
        states[Option.PACE] = pace_state(t, rules)
    pickers = {Option.SCENARIO.value: SCENARIO_PAGE, LANG: LANGUAGE_PAGE}
    names = [name for name in values if name not in pickers]
    tab = page if page in _TABS else OPTIONS_PAGE
    shown = [name for name in names if tab_of(name) == tab]
    tabs = [
        button("✓ " * (each == tab) + t.plain(f"lobby.tab.{each}"), "menu", each)
        for each in _TABS
        if each in map(tab_of, names)
    ]
    explained = (
        Markup("<b>{}</b>: {}").format(t(f"mafia.option.{name}.label"), t(f"mafia.option.{name}.help"))
        for name in shown
    )
    html = (
        lines(t, t("mafia.menu.options"), "", option_list(t, rules))
        if page == TYPED_PAGE
        else lines(t, t("lobby.options"), "", *explained)
    )
    general = [
        *([button(states[name].unescape(), "menu", pickers[name])] for name in pickers if name in states),
        [
            free_button(t.plain("lobby.button.setups"), "setups"),
            button(t.plain("lobby.button.reset"), "menu", _RESET_PAGE),
        ],
    ]
    return html, [
        tabs,
        *([button(states[name].unescape(), "next", name)] for name in shown),
        *(general if tab == OPTIONS_PAGE else ()),
    ]


def option_list(t: Translator, rules: Rules) -> Markup:
    """As they are typed."""
    return lines(
        t,
        *(
            Markup("<code>{} {}</code> · {}").format(option, rules[option], t(f"mafia.option.{option}.help"))
            for option in options_in_use(rules)
        ),
    )


def option_state(t: Translator, name: str, value: OptionValue) -> Markup:
    if name == LANG:
        shown: str = LANGUAGES[str(value)]
    elif isinstance(value, str) or t.knows(f"mafia.value.{name}.{value}"):
        shown = t(f"mafia.value.{name}.{value}")
    elif _is_in_seconds(name):
        shown = t("mafia.value.seconds", seconds=value)
    else:
        shown = t("mafia.value.on" if value else "mafia.value.off")
    return Markup("{}: {}").format(t(f"mafia.option.{name}.label"), shown)


def pace_state(t: Translator, rules: Rules) -> Markup:
    is_edited = any(option in rules.options for option in settings_of(Option.PACE, rules[Option.PACE]))
    return option_state(t, Option.PACE, pace_of(rules) or ("own" if is_edited else "usual"))


def allowed_values(t: Translator, name: str) -> Markup:
    values = values_of(name)
    if _is_in_seconds(name):
        seconds = [value for value in values if value]
        values = [*(value for value in values if not value), f"{seconds[0]}…{seconds[-1]}"]
    return listed(t, (Markup("<code>{}</code>").format(value) for value in values))


def next_value(name: str, current: OptionValue) -> OptionValue:
    """What one more press of the option's button sets."""
    values = values_of(name)
    if _is_in_seconds(name):
        usual = _USUAL_SECONDS if _USUAL_SECONDS[-1] in values else _USUAL_SHORT_SECONDS
        return next((each for each in usual if each > int(current) and each in values), values[0])
    return values[(values.index(current) + 1) % len(values)]


def _is_in_seconds(name: str) -> bool:
    values = values_of(name)
    return len(values) > _MOST_VALUES_LISTED and isinstance(values[0], int)

"""The pages of buttons on which a host sets the options and edits the roles."""

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.hosting.preferences import LANG
from bot.i18n import LANGUAGES, Translator
from bot.mafia import Option, OptionValue, PublicView, Rules, option_values
from bot.telegram.mafia.buttons import Buttons, rows
from bot.telegram.mafia.options import applies
from bot.telegram.mafia.views.lobby import setup_summary
from bot.telegram.mafia.views.phrases import Phrases, lines, listed

SETTINGS_PAGES = ("options", "language")
_ROLES_ON_ONE_PAGE = 8
_USUAL_SECONDS = (30, 60, 120, 180, 240, 360, 600, 900)


def is_page(public: PublicView, page: str) -> bool:
    return page in (*SETTINGS_PAGES, "roles", *public.scenario.sides)


def menu_page(phrases: Phrases, page: str) -> tuple[Markup, Keyboard]:
    button = Buttons(phrases.public)
    if page == "language":
        languages = (button(name, "opt", f"{LANG} {code}") for code, name in LANGUAGES.items())
        return phrases.t("mafia.menu.language"), rows(languages, 2)
    html, keyboard = _options(phrases, button) if page == "options" else _roles(phrases, button, page)
    return html, [*keyboard, [button(phrases.t.plain("mafia.button.done"), "menu", style="primary")]]


def option_list(t: Translator, rules: Rules) -> Markup:
    return lines(
        t,
        *(
            Markup("<code>{} {}</code> · {}").format(option, rules[option], t(f"mafia.option.{option}.help"))
            for option in Option
            if applies(option, rules.mode)
        ),
    )


def option_state(t: Translator, name: str, value: OptionValue) -> Markup:
    if name == LANG:
        shown: str = LANGUAGES[str(value)]
    elif isinstance(value, str):
        shown = t(f"mafia.value.{name}.{value}")
    elif isinstance(option_values(Option(name)), range):
        shown = t("mafia.value.seconds", seconds=value)
    else:
        shown = t("mafia.value.on" if value else "mafia.value.off")
    return Markup("{}: {}").format(t(f"mafia.option.{name}.label"), shown)


def allowed_values(t: Translator, name: str) -> Markup:
    values = tuple(LANGUAGES) if name == LANG else option_values(Option(name))
    if isinstance(values, range):
        return Markup("<code>{}…{}</code>").format(values[0], values[-1])
    return listed(t, (Markup("<code>{}</code>").format(value) for value in values))


def next_value(rules: Rules, option: Option) -> OptionValue:
    """What one more press of the option's button sets."""
    values, current = option_values(option), rules[option]
    if isinstance(values, range):
        return next((seconds for seconds in _USUAL_SECONDS if seconds > int(current)), values[0])
    return values[(values.index(current) + 1) % len(values)]


def _options(phrases: Phrases, button: Buttons) -> tuple[Markup, Keyboard]:
    t, public = phrases.t, phrases.public
    settable = [
        button(option_state(t, option, public.rules[option]).unescape(), "next", option)
        for option in Option
        if applies(option, public.mode)
    ]
    if applies(LANG, public.mode):
        settable.append(button(option_state(t, LANG, phrases.room.language).unescape(), "menu", "language"))
    html = phrases.lines(t("mafia.menu.options"), "", option_list(t, public.rules))
    return html, rows(settable, 2)


def _roles(phrases: Phrases, button: Buttons, page: str) -> tuple[Markup, Keyboard]:
    t, planned, scenario = phrases.t, phrases.room.views.setup, phrases.public.scenario

    def counter(role: str) -> list[Button]:
        label = f"{phrases.role(role).unescape()} ×{t.number(planned.counts.get(role, 0))}"
        return [
            button("➖", "count", f"{role} -"),
            button(label, "about", role),
            button("➕", "count", f"{role} +"),
        ]

    def ticked(key: str, on: bool) -> str:
        return "✓ " * on + t.plain(key)

    roles, tabs = scenario.roles[1:], []
    if len(roles) > _ROLES_ON_ONE_PAGE:
        shown = page if page in scenario.sides else scenario.sides[0]
        roles = tuple(role for role in roles if role.faction.side == shown)
        tabs = [button(ticked(f"roles.side.{side}", side == shown), "menu", side) for side in scenario.sides]
    attributes = [
        button(ticked(f"roles.attribute.{name}.name", name in planned.attributes), "attribute", name)
        for name in (attribute.trait.id for attribute in scenario.attributes)
    ]
    keyboard = [*rows(tabs, 4), *(counter(role.id) for role in roles), *rows(attributes, 3)]
    preset = button(ticked("mafia.button.preset", planned.preset), "preset")
    html = phrases.lines(
        t("mafia.menu.roles"), t("mafia.players", n=len(phrases.public.seats)), setup_summary(phrases)
    )
    return html, [*keyboard, [preset]]

"""The pages of buttons on which a host sets the options and edits the roles."""

from collections.abc import Mapping

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.hosting.preferences import LANG
from bot.i18n import LANGUAGES, Translator
from bot.mafia.options import OPTIONS, Mode, Option, OptionValue, Scenario, option_value
from bot.mafia.roles import ROLES, Attribute, Role, Side
from bot.mafia.setups import setup
from bot.telegram.mafia.buttons import Buttons, rows
from bot.telegram.mafia.options import applies
from bot.telegram.mafia.views.lobby import setup_summary
from bot.telegram.mafia.views.words import Words, lines, listed

SETTINGS_PAGES = ("options", "language")
PAGES = (*SETTINGS_PAGES, "roles", *Side)
_USUAL_SECONDS = (30, 60, 120, 180, 240, 360, 600, 900)


def menu_page(words: Words, page: str) -> tuple[Markup, Keyboard]:
    button = Buttons(words.game)
    if page == "language":
        languages = (button(name, "opt", f"{LANG} {code}") for code, name in LANGUAGES.items())
        return words.t("mafia.menu.language"), rows(languages, 2)
    html, keyboard = _options(words, button) if page == "options" else _roles(words, button, page)
    return html, [*keyboard, [button(words.t.plain("mafia.button.done"), "menu", style="primary")]]


def option_list(t: Translator, options: Mapping[str, OptionValue], mode: Mode) -> Markup:
    return lines(
        t,
        *(
            Markup("<code>{} {}</code> · {}").format(
                option, option_value(options, option), t(f"mafia.option.{option}.help")
            )
            for option in OPTIONS
            if applies(option, mode)
        ),
    )


def option_state(t: Translator, name: str, value: OptionValue) -> Markup:
    if name == LANG:
        shown: str = LANGUAGES[str(value)]
    elif isinstance(value, str):
        shown = t(f"mafia.value.{name}.{value}")
    elif isinstance(OPTIONS[Option(name)].values, range):
        shown = t("mafia.value.seconds", seconds=value)
    else:
        shown = t("mafia.value.on" if value else "mafia.value.off")
    return Markup("{}: {}").format(t(f"mafia.option.{name}.label"), shown)


def allowed_values(t: Translator, name: str) -> Markup:
    values = tuple(LANGUAGES) if name == LANG else OPTIONS[Option(name)].values
    if isinstance(values, range):
        return Markup("<code>{}…{}</code>").format(values[0], values[-1])
    return listed(t, (Markup("<code>{}</code>").format(value) for value in values))


def next_value(options: Mapping[str, OptionValue], option: Option) -> OptionValue:
    """What one more press of the option's button sets."""
    values, current = OPTIONS[option].values, option_value(options, option)
    if isinstance(values, range):
        return next((seconds for seconds in _USUAL_SECONDS if seconds > int(current)), values[0])
    return values[(values.index(current) + 1) % len(values)]


def _options(words: Words, button: Buttons) -> tuple[Markup, Keyboard]:
    t, game = words.t, words.game
    settable = [
        button(option_state(t, option, option_value(game.options, option)).unescape(), "next", option)
        for option in OPTIONS
        if applies(option, game.mode)
    ]
    if applies(LANG, game.mode):
        settable.append(button(option_state(t, LANG, words.room.language).unescape(), "menu", "language"))
    html = words.lines(t("mafia.menu.options"), "", option_list(t, game.options, game.mode))
    return html, rows(settable, 2)


def _roles(words: Words, button: Buttons, page: str) -> tuple[Markup, Keyboard]:
    t, planned = words.t, setup(words.game)

    def counter(role: Role) -> list[Button]:
        label = f"{words.role(role).unescape()} ×{t.number(planned.counts.get(role, 0))}"
        return [
            button("➖", "count", f"{role} -"),
            button(label, "about", role),
            button("➕", "count", f"{role} +"),
        ]

    def ticked(key: str, on: bool) -> str:
        return "✓ " * on + t.plain(key)

    if words.game.rules.scenario is Scenario.CLASSIC:
        keyboard = [counter(role) for role in planned.roles]
    else:
        shown = Side.TOWN if page == "roles" else Side(page)
        keyboard = [
            [button(ticked(f"roles.side.{side}", side is shown), "menu", side) for side in Side],
            *(counter(role) for role in planned.roles if ROLES[role].side is shown),
            [
                button(
                    ticked(f"roles.attribute.{extra}.name", extra in planned.attributes), "attribute", extra
                )
                for extra in Attribute
            ],
        ]
    preset = button(ticked("mafia.button.preset", planned.preset), "preset")
    html = words.lines(
        t("mafia.menu.roles"), t("mafia.players", n=len(words.game.players)), setup_summary(words)
    )
    return html, [*keyboard, [preset]]

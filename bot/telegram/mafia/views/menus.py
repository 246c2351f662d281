"""A lobby's menu, whose pages set the options and edit the roles."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.hosting.preferences import LANG
from bot.mafia import PublicView
from bot.telegram.mafia.buttons import Buttons
from bot.telegram.mafia.options import applies
from bot.telegram.mafia.views.option_pages import SETTINGS_PAGES, settings_page
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.role_editor import ROLES_PAGE, role_page, role_pages


def is_page(public: PublicView, page: str) -> bool:
    scenario = public.scenario
    return page in SETTINGS_PAGES or (not scenario.undealt and page in (ROLES_PAGE, *role_pages(scenario)))


def menu_page(phrases: Phrases, page: str) -> tuple[Markup, Keyboard]:
    t, public, button = phrases.t, phrases.public, Buttons(phrases.public)
    if page in SETTINGS_PAGES:
        chat_options = {LANG: phrases.room.language} if applies(LANG, public.mode) else {}
        html, keyboard = settings_page(t, public.rules, chat_options, page, button)
    else:
        html, keyboard = role_page(phrases, page)
    return html, [*keyboard, [button(t.plain("mafia.button.done"), "menu", style="primary")]]

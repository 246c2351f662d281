"""The pages before the deal: the names, and a lobby's own menus."""

from bot.hosting.table import Aside
from bot.telegram.mafia.buttons import Buttons, free_button
from bot.telegram.mafia.table.hand_deal_pages import hand_deal_page
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.views.advice import remedy_buttons
from bot.telegram.mafia.views.lobby import commitment, lobby_roster, lobby_title, setup_summary
from bot.telegram.mafia.views.menus import is_page, menu_page
from bot.telegram.mafia.views.option_pages import OPTIONS_PAGE, QUICK_SCENARIO_PAGE
from bot.telegram.mafia.views.phrases import Phrases

NAMES = "names"
"""The menu's page that lists them. The page for correcting one is called by its seat."""


def lobby_page(phrases: Phrases, keys: Keys) -> Page:
    t, menu, button = phrases.t, phrases.room.menu, Buttons(phrases.public)
    if menu is None and table_of(phrases.room).entered is not None:
        return hand_deal_page(phrases, keys)
    if menu is None:
        return _overview(phrases, keys, button)
    if is_page(phrases.public, menu.page):
        return menu_page(phrases, menu.page)
    done = button(t.plain("mafia.button.done"), "menu", style="primary")
    if menu.page == NAMES:
        clear = keys.named("table.button.clear", "aside", Aside.CLEAR, "danger")
        return t("table.names.pick"), [*keys.players(phrases.plain_names, "edit"), [clear, done]]
    remove = keys.named("table.button.remove", "unseat", menu.page, "danger")
    return t("table.names.correct", name=phrases.seated(int(menu.page))), [[remove, done]]


def _overview(phrases: Phrases, keys: Keys, button: Buttons) -> Page:
    t, public = phrases.t, phrases.public
    options = button(t.plain("mafia.button.options"), "menu", OPTIONS_PAGE)
    scenario = button(t.plain("lobby.button.scenario"), "menu", QUICK_SCENARIO_PAGE)
    learn = free_button(t.plain("mafia.button.rules"), "rules", public.rules.scenario)
    if not public.seats:
        return phrases.lines(lobby_title(phrases), t("table.names.ask")), [[scenario, options], [learn]]
    html = phrases.lines(
        lobby_title(phrases),
        "",
        t("mafia.players", n=len(public.seats)),
        *lobby_roster(phrases),
        "",
        setup_summary(phrases),
        t("table.names.more"),
        commitment(phrases),
    )
    deals = [[keys.named("table.button.deal", "deal", style="primary")]]
    editors = [keys.named("table.button.names", "edit", NAMES), options]
    if not public.scenario.undealt:
        deals.append([keys.named("table.button.by_hand", "by_hand")])
        editors.append(button(t.plain("mafia.button.roles"), "menu", "roles"))
    return html, [*deals, *remedy_buttons(phrases, with_roles=True), editors, [scenario, learn]]

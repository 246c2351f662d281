"""The pages before the deal: the names, and a lobby's own menus."""

from bot.telegram.mafia.buttons import Buttons, free_button
from bot.telegram.mafia.table.keys import Keys, Page
from bot.telegram.mafia.views.lobby import commitment, lobby_roster, lobby_title, setup_summary
from bot.telegram.mafia.views.menus import PAGES, menu_page
from bot.telegram.mafia.views.words import Words

NAMES = "names"
"""The menu's page that lists them. The page for correcting one is called by its seat."""


def lobby_page(words: Words, keys: Keys) -> Page:
    t, menu, button = words.t, words.room.menu, Buttons(words.game)
    if menu is None:
        return _overview(words, keys, button)
    if menu.page in PAGES:
        return menu_page(words, menu.page)
    done = button(t.plain("mafia.button.done"), "menu", style="primary")
    if menu.page == NAMES:
        clear = keys.named("table.button.clear", "clear", style="danger")
        return t("table.names.pick"), [*keys.players(words.plain_names, "edit"), [clear, done]]
    remove = keys.named("table.button.remove", "unseat", menu.page, "danger")
    return t("table.names.correct", name=words.seated(int(menu.page))), [[remove, done]]


def _overview(words: Words, keys: Keys, button: Buttons) -> Page:
    t, game = words.t, words.game
    options = button(t.plain("mafia.button.options"), "menu", "options")
    learn = free_button(t.plain("mafia.button.rules"), "rules", game.rules.scenario)
    if not game.players:
        return words.lines(lobby_title(words), t("table.names.ask")), [[options, learn]]
    html = words.lines(
        lobby_title(words),
        "",
        t("mafia.players", n=len(game.players)),
        *lobby_roster(words),
        "",
        setup_summary(words),
        t("table.names.more"),
        commitment(words),
    )
    return html, [
        [button(t.plain("table.button.deal"), "start", style="primary")],
        [
            keys.named("table.button.names", "edit", NAMES),
            button(t.plain("mafia.button.roles"), "menu", "roles"),
        ],
        [options, learn],
    ]

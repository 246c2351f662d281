"""The table's one message, as the saved state has it."""

from bot.hosting.messages import OutgoingMessage
from bot.hosting.room import Room
from bot.hosting.table import Aside, Step
from bot.telegram.mafia.table.asides import aside_page
from bot.telegram.mafia.table.closing import closing_pages
from bot.telegram.mafia.table.day_pages import day_page
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.lines import aloud
from bot.telegram.mafia.table.lobby_pages import lobby_page
from bot.telegram.mafia.table.night_pages import night_page
from bot.telegram.mafia.table.secrets import card
from bot.telegram.mafia.table.speech_pages import bell
from bot.telegram.mafia.views.phrases import Phrases


def table_message(room: Room, page: Page) -> OutgoingMessage:
    assert room.chat_id is not None
    return OutgoingMessage(room.chat_id, str(page[0]), page[1] or None)


def current_page(phrases: Phrases) -> Page:
    if phrases.public.over:
        return closing_pages(phrases)[0]
    html, keyboard = _page(phrases, Keys(phrases))
    return phrases.lines(bell(phrases), html), keyboard


def _page(phrases: Phrases, keys: Keys) -> Page:
    table = table_of(phrases.room)
    if table.aside:
        return aside_page(phrases, keys, table.aside)
    if phrases.room.in_lobby:
        return lobby_page(phrases, keys)
    html, keyboard = _step(phrases, keys)
    step, footer = table.position.step, []
    if step in (Step.PASS, Step.HAND_BACK) or (table.history and step is not Step.CARD):
        footer.append(keys.named("table.button.undo", "undo"))
    if step is Step.PLAY:
        footer.append(keys.named("table.button.more", "aside", Aside.MORE))
    return html, [*keyboard, footer] if footer else keyboard


def _step(phrases: Phrases, keys: Keys) -> Page:
    t, public, position = phrases.t, phrases.public, table_of(phrases.room).position
    match position.step:
        case Step.PASS:
            player = public.seats[position.index].id
            html = t(
                "table.pass", name=phrases.name(player), seat=position.index + 1, seats=len(public.seats)
            )
            label = t.plain("table.button.show", name=phrases.plain_names[player])
            return html, [[keys(label, "next", style="primary")]]
        case Step.CARD:
            return card(phrases, public.seats[position.index].id), [keys.onward("table.button.hide")]
        case Step.HAND_BACK:
            return t("table.hand_back"), [keys.onward("table.button.begin")]
        case Step.LAST:
            winner = t(f"mafia.ending.{table_of(phrases.room).winner}")
            return phrases.lines(aloud(phrases, winner), t("table.decided")), [
                keys.onward("table.button.finish")
            ]
        case Step.PLAY:
            html, keyboard = (
                day_page(phrases, keys) if public.phase.is_day else night_page(phrases, keys, position.index)
            )
            return phrases.lines(phrases.heading(), html), keyboard

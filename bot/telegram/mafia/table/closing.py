"""How a table ends. Nothing of it is stored afterwards, so the last message carries the names."""

import re

from aiogram.types import Message
from markupsafe import Markup

from bot.mafia.state import Closure
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.options import Preferences
from bot.telegram.mafia.table.keys import Page, table_of
from bot.telegram.mafia.table.seating import names_at, tidy_names
from bot.telegram.mafia.views.ending import ending_paragraphs
from bot.telegram.mafia.views.lobby import commitment
from bot.telegram.mafia.views.packing import packed
from bot.telegram.mafia.views.words import Words, listed

_BETWEEN_NAMES = re.compile("[,،] ")


def closing_pages(words: Words) -> list[Page]:
    """The first takes the table's message. Only a long game needs more."""
    t, game, names = words.t, words.game, names_at(words.room)
    if game.ending:
        news = Markup(table_of(words.room).position.news)
        told = [news, *ending_paragraphs(words, game.ending), commitment(words)]
    else:
        told = [t("mafia.closed.lapsed" if game.closure is Closure.LAPSED else "table.closed")]
    if names:
        told.append(t("table.again", names=Markup("<code>{}</code>").format(listed(t, names))))
    again = free_button(
        t.plain("mafia.button.play_again"), "table", Preferences.of(words.room).pack(), "primary"
    )
    *earlier, last = packed(words, told)
    return [*((html, []) for html in earlier), (last, [[again]])]


def names_in(message: Message | None) -> list[str]:
    """Those that `closing_pages` wrote."""
    if message is None or message.text is None:
        return []
    codes = [entity.extract_from(message.text) for entity in message.entities or () if entity.type == "code"]
    return tidy_names(_BETWEEN_NAMES.split(codes[-1])) if codes else []

"""How a table ends. Only its settings are stored afterwards, so the last message carries the names."""

from collections import Counter

from markupsafe import Markup

from bot.hosting.rematches import rematch_token
from bot.mafia import Closure
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.names import names_at
from bot.telegram.mafia.table.keys import Page, table_of
from bot.telegram.mafia.views.ending import ending_paragraphs
from bot.telegram.mafia.views.lobby import commitment
from bot.telegram.mafia.views.packing import packed
from bot.telegram.mafia.views.phrases import Phrases, listed

TOKEN_MARK = "."
"""Tells a rematch's token from the packed settings of a released button."""


def closing_pages(phrases: Phrases) -> list[Page]:
    """The first takes the table's message. Only a long game needs more."""
    t, public, names = phrases.t, phrases.public, names_at(phrases.room)
    if public.ending:
        news = Markup(table_of(phrases.room).position.news)
        told = [news, *ending_paragraphs(phrases, public.ending), commitment(phrases)]
        if fouls := Counter(table_of(phrases.room).position.fouls):
            given = (phrases.name(player) + f" ×{t.number(count)}" for player, count in sorted(fouls.items()))
            told.insert(-2, t("table.turn.fouls", count=listed(t, given)))
    else:
        told = [t("mafia.closed.lapsed" if public.closure is Closure.LAPSED else "table.closed")]
    if names:
        told.append(t("table.again", names=Markup("<code>{}</code>").format(listed(t, names))))
    again = free_button(
        t.plain("mafia.button.play_again"), "table", TOKEN_MARK + rematch_token(phrases.room), "primary"
    )
    *earlier, last = packed(phrases, told)
    return [*((html, []) for html in earlier), (last, [[again]])]

"""The pages that cover a table's step: the moderator's tools, a player's secrets, and questions."""

from typing import assert_never

from markupsafe import Markup

from bot.hosting.table import FOULS_TO_LOSE_SEAT, FOULS_TO_LOSE_SPEECH, Aside
from bot.telegram.mafia.buttons import name_rows
from bot.telegram.mafia.table.day_uses import day_uses, targets_page
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.secrets import answer, card, notices, owned
from bot.telegram.mafia.table.speech_pages import challenge_page
from bot.telegram.mafia.views.ending import cast_list, night_record
from bot.telegram.mafia.views.packing import packed
from bot.telegram.mafia.views.phrases import Phrases

_WAYS_BACK = {
    Aside.COVER: "table.button.uncover",
    **dict.fromkeys((Aside.REMINDER, Aside.NOTICE, Aside.ANSWER), "table.button.seen"),
    **dict.fromkeys((Aside.RESTART, Aside.CLOSE, Aside.CLEAR, Aside.EXPULSION), "table.button.cancel"),
}


def aside_page(phrases: Phrases, keys: Keys, aside: Aside) -> Page:
    html, keyboard = _content(phrases, keys, aside, table_of(phrases.room).subject)
    return html, [*keyboard, [keys.named(_WAYS_BACK.get(aside, "table.button.back"), "aside")]]


def _content(phrases: Phrases, keys: Keys, aside: Aside, subject: int) -> Page:
    t = phrases.t
    match aside:
        case Aside.MORE:
            return _more(phrases, keys)
        case Aside.OVERVIEW:
            return _overview(phrases), keys.players(phrases.public.living, "reminder")
        case Aside.TARGETS:
            return targets_page(phrases, keys, subject)
        case Aside.REMOVAL:
            return t("table.removal"), keys.players(phrases.public.living, "remove")
        case Aside.OPENER:
            return t("table.order.other_opener"), keys.players(phrases.room.views.moderator.speakers, "floor")
        case Aside.CHALLENGE:
            return challenge_page(phrases, keys)
        case Aside.FOULS:
            return _fouls(phrases, keys)
        case Aside.REMINDER:
            return card(phrases, subject), []
        case Aside.NOTICE:
            return owned(phrases, subject, *notices(phrases)[subject]), []
        case Aside.ANSWER:
            return owned(phrases, subject, answer(phrases, subject)), []
        case Aside.COVER:
            return t("table.cover"), []
        case Aside.EXPULSION:
            question = t("table.ask.expulsion", name=phrases.name(subject), count=FOULS_TO_LOSE_SEAT)
            return question, [[keys.named("table.yes.expulsion", "remove", subject, "danger")]]
        case Aside.RESTART | Aside.CLOSE | Aside.CLEAR:
            return t(f"table.ask.{aside}"), [[keys.named(f"table.yes.{aside}", aside, style="danger")]]
        case _:
            assert_never(aside)


def _more(phrases: Phrases, keys: Keys) -> Page:
    return phrases.t("table.more"), [
        [keys.named("table.button.overview", "aside", Aside.OVERVIEW)],
        *day_uses(phrases, keys, phrases.public.living),
        [
            keys.named("table.button.foul", "aside", Aside.FOULS),
            keys.named("table.button.removal", "aside", Aside.REMOVAL),
        ],
        [
            keys.named("table.button.restart", "aside", Aside.RESTART),
            keys.named("table.button.close", "aside", Aside.CLOSE),
        ],
    ]


def _overview(phrases: Phrases) -> Markup:
    moderator = phrases.room.views.moderator
    last_night = [night_record(phrases, moderator.last_night)] if moderator.last_night else []
    # The night is left out where a full table leaves no room for it.
    return packed(phrases, [phrases.t("table.overview"), cast_list(phrases, moderator.cast), *last_night])[0]


def _fouls(phrases: Phrases, keys: Keys) -> Page:
    fouls = table_of(phrases.room).position.fouls
    buttons = [
        keys(f"{phrases.plain_names[player]} {'⚠️' * fouls.count(player)}".strip(), "foul", player)
        for player in phrases.public.living
    ]
    return phrases.t("table.fouls", speech=FOULS_TO_LOSE_SPEECH, seat=FOULS_TO_LOSE_SEAT), name_rows(buttons)

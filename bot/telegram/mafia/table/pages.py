"""The table's one message, as the saved state has it."""

from markupsafe import Markup

from bot.hosting.messages import OutgoingMessage
from bot.hosting.room import Room
from bot.hosting.table import Aside, Step
from bot.mafia import Offer, When
from bot.telegram.mafia.table.closing import closing_pages
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.lobby_pages import lobby_page
from bot.telegram.mafia.table.night_pages import aloud, night_page, notices
from bot.telegram.mafia.views.board import roster
from bot.telegram.mafia.views.cards import role_card
from bot.telegram.mafia.views.ending import cast_list, night_record
from bot.telegram.mafia.views.packing import packed
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.picker import draft_line, picker


def table_message(room: Room, page: Page) -> OutgoingMessage:
    assert room.chat_id is not None
    return OutgoingMessage(room.chat_id, str(page[0]), page[1] or None)


def current_page(phrases: Phrases) -> Page:
    table, keys = table_of(phrases.room), Keys(phrases)
    if phrases.public.over:
        return closing_pages(phrases)[0]
    if phrases.room.in_lobby:
        return lobby_page(phrases, keys)
    if table.aside:
        html, keyboard = _aside(phrases, keys, table.aside, table.subject)
        return html, [*keyboard, [keys.named("table.button.back", "aside")]]
    html, keyboard = _step(phrases, keys)
    step, footer = table.position.step, []
    if step is Step.PASS or (table.history and step is not Step.CARD):
        footer.append(keys.named("table.button.undo", "undo"))
    if step is Step.PLAY:
        footer.append(keys.named("table.button.more", "aside", Aside.MORE))
    return html, [*keyboard, footer] if footer else keyboard


def _step(phrases: Phrases, keys: Keys) -> Page:
    t, public, position = phrases.t, phrases.public, table_of(phrases.room).position
    news = [Markup(position.news), ""] if position.news else []
    match position.step:
        case Step.PASS:
            player = public.seats[position.index].id
            html = t(
                "table.pass", name=phrases.name(player), seat=position.index + 1, seats=len(public.seats)
            )
            label = t.plain("table.button.show", name=phrases.plain_names[player])
            return html, [[keys(label, "next", style="primary")]]
        case Step.CARD:
            return _card(phrases, public.seats[position.index].id), [keys.onward("table.button.hide")]
        case Step.HAND_BACK:
            return t("table.hand_back"), [keys.onward("table.button.begin")]
        case Step.LAST:
            return phrases.lines(*news, t("table.decided")), [keys.onward("table.button.finish")]
        case Step.PLAY:
            html, keyboard = (
                _day(phrases, keys) if public.phase.is_day else night_page(phrases, keys, position.index)
            )
            return phrases.lines(*news, phrases.heading(), html), keyboard


def _card(phrases: Phrases, player: int) -> Markup:
    return phrases.lines(
        phrases.t("table.card.owner", name=phrases.name(player)),
        "",
        role_card(phrases, phrases.room.views.seat(player).card),
    )


def _day(phrases: Phrases, keys: Keys) -> Page:
    t, public, moderator = phrases.t, phrases.public, phrases.room.views.moderator
    if moderator.speakers and not public.ballots:
        return _speeches(phrases, keys, moderator.speakers)
    doubled = moderator.double_votes
    html = phrases.lines(
        t(f"table.day.{public.phase.kind}", name=phrases.name(public.phase.subject), **public.figures),
        "",
        *roster(phrases),
        t("table.day.double_vote", names=phrases.names(doubled)) if doubled else None,
        draft_line(phrases, None, public.ballots),
    )
    return html, picker(phrases, keys, None, public.ballots) or [keys.onward("table.button.next")]


def _speeches(phrases: Phrases, keys: Keys, speakers: dict[int, int]) -> Page:
    t = phrases.t
    html = phrases.lines(
        aloud(phrases, t(f"table.say.{phrases.public.phase.kind}", seconds=max(speakers.values()))),
        *(f"{t.number(place)}. " + phrases.name(player) for place, player in enumerate(speakers, 1)),
        "",
        t("table.intro.clock"),
    )
    return html, [*keys.players(speakers, "floor"), keys.onward("table.button.next")]


def _day_offers(phrases: Phrases, player: int) -> list[Offer]:
    return [offer for offer in phrases.room.views.seat(player).offers if offer.ability.when is When.DAY]


def _aside(phrases: Phrases, keys: Keys, aside: Aside, subject: int) -> Page:
    t, living = phrases.t, phrases.public.living
    match aside:
        case Aside.MORE:
            uses = [
                [
                    keys(
                        t.plain(f"table.use.{ability}", name=phrases.plain_names[player]),
                        "use",
                        f"{player} {ability}",
                    )
                ]
                for player in living
                for ability in (offer.ability.id for offer in _day_offers(phrases, player))
            ]
            return t("table.more"), [
                [keys.named("table.button.overview", "aside", Aside.OVERVIEW)],
                *uses,
                [keys.named("table.button.removal", "aside", Aside.REMOVAL)],
            ]
        case Aside.OVERVIEW:
            moderator = phrases.room.views.moderator
            last_night = [night_record(phrases, moderator.last_night)] if moderator.last_night else []
            # The night is left out where a full table leaves no room for it.
            html = packed(phrases, [t("table.overview"), cast_list(phrases, moderator.cast), *last_night])[0]
            return html, keys.players(living, "reminder")
        case Aside.TARGETS:
            offers = _day_offers(phrases, subject)
            html = phrases.lines(
                phrases.seated(subject), t("table.night.record"), draft_line(phrases, subject, offers)
            )
            return html, picker(phrases, keys, subject, offers)
        case Aside.REMOVAL:
            return t("table.removal"), keys.players(living, "remove")
        case Aside.REMINDER:
            return _card(phrases, subject), []
        case Aside.NOTICE:
            owner = t("table.card.owner", name=phrases.name(subject))
            return phrases.lines(owner, "", *notices(phrases)[subject]), []

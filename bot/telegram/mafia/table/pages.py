"""The table's one message, as the saved state has it."""

from markupsafe import Markup

from bot.hosting.messages import OutgoingMessage, Screen
from bot.hosting.room import Room
from bot.hosting.table import Aside, Step
from bot.i18n import translator
from bot.mafia.offers import choices
from bot.mafia.roles import Verb
from bot.mafia.state import Choice, PhaseKind
from bot.mafia.table import INTRO_TURN_SECONDS, speaking_order
from bot.mafia.views import public_view, seat_view
from bot.telegram.mafia.table.closing import closing_pages
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.lobby_pages import lobby_page
from bot.telegram.mafia.table.night_pages import aloud, night_page, notices
from bot.telegram.mafia.views.board import choice_rows, roster
from bot.telegram.mafia.views.cards import role_card
from bot.telegram.mafia.views.ending import cast_list, night_record
from bot.telegram.mafia.views.packing import packed
from bot.telegram.mafia.views.words import Words


def table_words(room: Room) -> Words:
    return Words(room, translator(room.language))


def table_message(room: Room, page: Page) -> OutgoingMessage:
    assert room.chat_id is not None
    return OutgoingMessage(room.chat_id, str(page[0]), page[1] or None)


def table_screen(room: Room) -> Screen:
    words = table_words(room)
    message = table_message(room, current_page(words))
    return Screen(f"table:{room.postings}", message, str(words.t("table.moved")), holds_clock=False)


def current_page(words: Words) -> Page:
    table, keys = table_of(words.room), Keys(words)
    if words.game.over:
        return closing_pages(words)[0]
    if words.room.in_lobby:
        return lobby_page(words, keys)
    if table.aside:
        html, keyboard = _aside(words, keys, table.aside, table.subject)
        return html, [*keyboard, [keys.named("table.button.back", "aside")]]
    html, keyboard = _step(words, keys)
    step, footer = table.position.step, []
    if step is Step.PASS or (table.history and step is not Step.CARD):
        footer.append(keys.named("table.button.undo", "undo"))
    if step is Step.PLAY:
        footer.append(keys.named("table.button.more", "aside", Aside.MORE))
    return html, [*keyboard, footer] if footer else keyboard


def _step(words: Words, keys: Keys) -> Page:
    t, game, position = words.t, words.game, table_of(words.room).position
    news = [Markup(position.news), ""] if position.news else []
    match position.step:
        case Step.PASS:
            player = game.players[position.index].id
            html = t("table.pass", name=words.name(player), seat=position.index + 1, seats=len(game.players))
            label = t.plain("table.button.show", name=words.plain_names[player])
            return html, [[keys(label, "next", style="primary")]]
        case Step.CARD:
            return _card(words, game.players[position.index].id), [keys.onward("table.button.hide")]
        case Step.HAND_BACK:
            return t("table.hand_back"), [keys.onward("table.button.begin")]
        case Step.LAST:
            return words.lines(*news, t("table.decided")), [keys.onward("table.button.finish")]
        case Step.PLAY:
            html, keyboard = (
                _day(words, keys) if game.phase.is_day else night_page(words, keys, position.index)
            )
            return words.lines(*news, words.heading(game.phase), html), keyboard


def _card(words: Words, player: int) -> Markup:
    return words.lines(
        words.t("table.card.owner", name=words.name(player)),
        "",
        role_card(words, seat_view(words.game, player).card),
    )


def _introductions(words: Words, keys: Keys) -> Page:
    t, speakers = words.t, speaking_order(words.game)
    html = words.lines(
        aloud(words, t("table.say.intro", seconds=INTRO_TURN_SECONDS)),
        *(f"{t.number(change)}. " + words.name(player) for change, player in enumerate(speakers, 1)),
        "",
        t("table.intro.clock"),
    )
    return html, [*keys.players(speakers, "floor"), keys.onward("table.button.next")]


def _day(words: Words, keys: Keys) -> Page:
    t, game, phase = words.t, words.game, words.game.phase
    if phase.kind is PhaseKind.INTRO:
        return _introductions(words, keys)
    view = public_view(game)
    if phase.kind is PhaseKind.VERDICT:
        task = t("table.day.verdict", name=words.name(phase.accused))
        offered = [Choice(Verb.GUILTY), Choice(Verb.INNOCENT)]
    else:
        task = t(f"table.day.{game.rules.voting}", to_nominate=view.to_nominate, to_skip=view.to_skip)
        verb = Verb.NOMINATE if phase.kind is PhaseKind.NOMINATION else Verb.VOTE
        offered = [
            *(Choice(verb, each) for each in view.living if each not in phase.tried),
            Choice(Verb.SKIP),
        ]
    doubled = [player.id for player in game.living if player.weight > 1]
    weights = t("table.day.double_vote", names=words.names(doubled)) if doubled else None
    return words.lines(task, "", *roster(words, view), weights), choice_rows(words, keys, offered)


def _aside(words: Words, keys: Keys, aside: Aside, subject: int) -> Page:
    t, game = words.t, words.game
    living = [player.id for player in game.living]
    match aside:
        case Aside.MORE:
            mayors = [player for player in living if Choice(Verb.REVEAL) in choices(game, player)]
            return t("table.more"), [
                [keys.named("table.button.overview", "aside", Aside.OVERVIEW)],
                *([keys.named("table.button.mayor", "mayor", player)] for player in mayors),
                [keys.named("table.button.removal", "aside", Aside.REMOVAL)],
            ]
        case Aside.OVERVIEW:
            last_night = (night_record(words, night) for night in game.nights[-1:])
            # The night is left out where a full table leaves no room for it.
            html = packed(words, [t("table.overview"), cast_list(words, game.players), *last_night])[0]
            return html, keys.players(living, "reminder")
        case Aside.REMOVAL:
            return t("table.removal"), keys.players(living, "remove")
        case Aside.REMINDER:
            return _card(words, subject), []
        case Aside.NOTICE:
            owner = t("table.card.owner", name=words.name(subject))
            return words.lines(owner, "", *notices(words)[subject]), []

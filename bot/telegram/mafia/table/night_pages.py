"""The pages of a night: what to say, what to record and what to signal."""

from markupsafe import Markup

from bot.mafia.events import Captured, Event, Found, Notice, Notified, RoleChanged
from bot.mafia.roles import Verb
from bot.mafia.state import Choice
from bot.mafia.table import Call, signals
from bot.mafia.views import recipients, seat_view
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.script import wakings
from bot.telegram.mafia.views.board import choice_rows
from bot.telegram.mafia.views.cards import finding_sentence
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.words import Words

_TEAM_LINES = {None: "table.say.meet", Verb.KILL: "table.say.kill"}


def night_page(words: Words, keys: Keys, place: int) -> Page:
    t, script = words.t, wakings(words.game)
    if place == 0:
        return aloud(words, t("table.say.nightfall")), [keys.onward("table.button.next")]
    previous, waking = script.get(place - 1), script.get(place)
    sleep = _line(words, previous.call, "sleep") if previous else None
    if waking is None:
        html, keyboard = _round(words, keys)
        return words.lines(aloud(words, sleep) if sleep else None, html), keyboard
    call = waking.call
    if waking.again:
        question, note, keyboard = t("table.say.answer"), _answer(words, call), []
    else:
        question = t(_TEAM_LINES.get(call.verb, f"mafia.prompt.{call.verb}"))
        note, keyboard = _choosing(words, keys, call)
    namesakes = not call.team and sum(player.dealt is call.role for player in words.game.players) > 1
    still_awake = previous is not None and previous.call is call
    html = words.lines(
        aloud(words, question) if still_awake else aloud(words, sleep, _line(words, call, "wake"), question),
        t("table.night.awake", names=words.names(call.awake)) if call.awake else t("table.night.absent"),
        t("table.night.namesakes") if namesakes else None,
        note if call.awake and note else None,
    )
    return html, keyboard or [keys.onward("table.button.next")]


def aloud(words: Words, *sentences: Markup | None) -> Markup:
    return words.lines(
        words.t("table.say.label"), Markup("<blockquote>{}</blockquote>").format(words.lines(*sentences))
    )


def notices(words: Words) -> dict[int, list[Markup]]:
    """For each living player, what the round tells them."""
    game = words.game
    changes = (
        RoleChanged(player, seat_view(game, player).card) for player in table_of(words.room).position.untold
    )
    told: dict[int, list[Markup]] = {player.id: [] for player in game.living}
    for event in (*changes, *signals(game)):
        for player in told.keys() & recipients(game, event.audience):
            told[player] += _notice(words, event)
    return told


def _notice(words: Words, event: Event) -> list[Markup]:
    match event:
        case Found() | Captured():
            return []
        case Notified(_, Notice.JAILED):
            return [words.t("table.notice.jailed")]
        case _:
            return paragraphs(words, event)


def _line(words: Words, call: Call, what: str) -> Markup:
    caller = call.role if call.team else "role"
    return words.t(f"table.{what}.{caller}", role=words.t(f"roles.{call.role}.name"))


def _choosing(words: Words, keys: Keys, call: Call) -> Page:
    if call.verb is None:
        return Markup(), []
    if call.actor is None:
        return words.t("table.night.resting"), []
    view = seat_view(words.game, call.actor)
    offered = [Choice(call.verb, target) for target in view.offers[call.verb]]
    limited = view.card.uses is not None and call.verb is not Verb.KILL
    note = words.lines(
        words.t("mafia.card.uses", count=view.card.uses) if limited else None, words.t("table.night.record")
    )
    return note, choice_rows(words, keys, offered, view.chosen)


def _answer(words: Words, call: Call) -> Markup:
    for event in signals(words.game):
        if isinstance(event, Found) and event.player in call.awake:
            finding = event.finding
            check = "table.signal.suspicious" if finding.suspicious else "table.signal.innocent"
            return words.lines(
                Markup("<b>{}</b>").format(finding_sentence(words, finding)),
                words.t(check if finding.verb is Verb.CHECK else "table.signal.show"),
            )
    return words.t("table.signal.none")


def _round(words: Words, keys: Keys) -> Page:
    dawn = keys.onward("table.button.dawn")
    if not words.game.rules.notices:
        return words.t("table.round.needless"), [dawn]
    told = notices(words)
    # Of a new role's card, the title is enough here.
    stops = (
        Markup(" ✉️ ").join([words.seated(player), *(notice.split("\n")[0] for notice in news)])
        for player, news in told.items()
    )
    html = words.lines(words.t("table.round.walk"), "", *stops)
    return html, [*keys.players((player for player in told if told[player]), "notice"), dawn]

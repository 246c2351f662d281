"""The pages of a night: what to say, what to record and what to signal."""

from markupsafe import Markup

from bot.mafia import SLEEP_ID, Call, Event, Found, Notified, Role, RoleChanged
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.script import wakings
from bot.telegram.mafia.views.cards import finding_sentence
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.picker import draft_line, picker


def night_page(phrases: Phrases, keys: Keys, place: int) -> Page:
    t, script = phrases.t, wakings(phrases.room)
    if place == 0:
        return aloud(phrases, t("table.say.nightfall")), [keys.onward("table.button.next")]
    previous, waking = script.get(place - 1), script.get(place)
    sleep = _line(phrases, previous.call, "sleep") if previous else None
    if waking is None:
        html, keyboard = _round(phrases, keys)
        return phrases.lines(aloud(phrases, sleep) if sleep else None, html), keyboard
    call = waking.call
    if waking.again:
        question, note, keyboard = t("table.say.answer"), _answer(phrases, call), []
    else:
        question = _question(phrases, call)
        note, keyboard = _choosing(phrases, keys, call)
    namesakes = (
        isinstance(call.called, Role)
        and sum(player.dealt == call.called.id for player in phrases.room.views.moderator.cast) > 1
    )
    still_awake = previous is not None and previous.call is call
    html = phrases.lines(
        aloud(phrases, question)
        if still_awake
        else aloud(phrases, sleep, _line(phrases, call, "wake"), question),
        t("table.night.awake", names=phrases.names(call.awake)) if call.awake else t("table.night.absent"),
        t("table.night.namesakes") if namesakes else None,
        note if call.awake and note else None,
    )
    return html, keyboard or [keys.onward("table.button.next")]


def aloud(phrases: Phrases, *sentences: Markup | None) -> Markup:
    return phrases.lines(
        phrases.t("table.say.label"), Markup("<blockquote>{}</blockquote>").format(phrases.lines(*sentences))
    )


def notices(phrases: Phrases) -> dict[int, list[Markup]]:
    """For each living player, what the round tells them."""
    views = phrases.room.views
    changes = (
        RoleChanged(player, views.seat(player).card) for player in table_of(phrases.room).position.untold
    )
    told: dict[int, list[Markup]] = {player: [] for player in views.public.living}
    for event in (*changes, *views.moderator.signals):
        for player in told.keys() & views.recipients(event.audience):
            told[player] += _notice(phrases, event)
    return told


def _notice(phrases: Phrases, event: Event) -> list[Markup]:
    """Findings have had their own waking."""
    useless = isinstance(event, Found) or (isinstance(event, Notified) and not event.notice.signalled)
    return [] if useless else paragraphs(phrases, event)


def _line(phrases: Phrases, call: Call, what: str) -> Markup:
    if isinstance(call.called, Role):
        return phrases.t(f"table.{what}.role", role=phrases.t(f"roles.{call.called.key}.name"))
    return phrases.t(f"table.{what}.{call.called.id}")


def _question(phrases: Phrases, call: Call) -> Markup:
    """A team has to agree without a word, so it is asked in another way than by a private prompt."""
    keys = [
        f"table.say.{each.id}" if each.team_vote else f"mafia.prompt.{each.id}" for each in call.abilities
    ]
    return phrases.lines(*map(phrases.t, keys or ["table.say.meet"]))


def _choosing(phrases: Phrases, keys: Keys, call: Call) -> Page:
    t = phrases.t
    if not call.abilities:
        return Markup(), []
    if call.actor is None:
        return t("table.night.resting"), []
    view = phrases.room.views.seat(call.actor)
    offers = [offer for offer in view.offers if offer.ability.group == call.abilities[0].group]
    if not any(offer.options and offer.ability.nobody for offer in offers):
        offers += [offer for offer in view.offers if offer.ability.id == SLEEP_ID]
    uses = (view.card.uses[each.id] for each in call.abilities if each.id in view.card.uses)
    note = phrases.lines(
        *(t("mafia.card.uses", count=left) for left in uses),
        draft_line(phrases, call.actor, offers) or t("table.night.record"),
    )
    return note, picker(phrases, keys, call.actor, offers, view.chosen)


def _answer(phrases: Phrases, call: Call) -> Markup:
    for event in phrases.room.views.moderator.signals:
        if isinstance(event, Found) and event.player in call.awake:
            finding = event.finding
            check = "table.signal.suspicious" if finding.suspicious else "table.signal.innocent"
            return phrases.lines(
                Markup("<b>{}</b>").format(finding_sentence(phrases, finding)),
                phrases.t("table.signal.show" if finding.suspicious is None else check),
            )
    return phrases.t("table.signal.none")


def _round(phrases: Phrases, keys: Keys) -> Page:
    dawn = keys.onward("table.button.dawn")
    told = notices(phrases)
    if not (phrases.public.scenario.tells_survivors or any(told.values())):
        return phrases.t("table.round.needless"), [dawn]
    # Of a new role's card, the title is enough here.
    stops = (
        Markup(" ✉️ ").join([phrases.seated(player), *(notice.split("\n")[0] for notice in news)])
        for player, news in told.items()
    )
    html = phrases.lines(phrases.t("table.round.walk"), "", *stops)
    return html, [*keys.players((player for player in told if told[player]), "notice"), dawn]

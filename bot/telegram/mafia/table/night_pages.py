"""The pages of a night: what to say, what to record and what to signal."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.mafia import SLEEP_ID, Call
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.lines import aloud, awake_line, what_to_tap
from bot.telegram.mafia.table.night_words import has_namesakes, words_at
from bot.telegram.mafia.table.script import offers_in, wakings
from bot.telegram.mafia.table.secrets import answer, finding_of, given_tonight, notices
from bot.telegram.mafia.table.speech_pages import clock, clock_keys
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.picker import picker


def night_page(phrases: Phrases, keys: Keys, place: int) -> Page:
    if place == 0:
        return _nightfall(phrases, keys)
    t, script = phrases.t, wakings(phrases.room)
    said = aloud(phrases, *words_at(phrases, script, place))
    if place not in script:
        html, keyboard = _round(phrases, keys)
        return phrases.lines(said, html), keyboard
    if countdown := table_of(phrases.room).position.countdown:
        # With no names on it, as it will ring in a notification.
        keyboard = [keys.onward("table.button.next"), clock_keys(phrases, keys, countdown)]
        return phrases.lines(said, clock(phrases, countdown)), keyboard
    call = script[place].call
    note, keyboard = _answer(phrases, keys, call) if script[place].again else _choosing(phrases, keys, call)
    html = phrases.lines(
        said,
        awake_line(phrases, call.awake, call.abilities),
        t("table.night.namesakes") if has_namesakes(script, call) and not call.by_name else None,
        note if call.awake and note else None,
    )
    return html, keyboard


def _choosing(phrases: Phrases, keys: Keys, call: Call) -> Page:
    """An answer that was given at once comes first, as it may decide this choice."""
    note, keyboard = _choice(phrases, keys, call)
    for player in call.awake:
        if given_tonight(phrases, player):
            return phrases.lines(answer(phrases, player), note), [*_show_answer(keys, player), *keyboard]
    return note, keyboard


def _choice(phrases: Phrases, keys: Keys, call: Call) -> Page:
    t, onward = phrases.t, [keys.onward("table.button.next")]
    if not call.abilities:
        timed = [[keys.named("table.button.start_clock", "talk")]] if "talk" in phrases.public.figures else []
        return Markup(), [*timed, *onward]
    if call.actor is None:
        return t("table.night.resting"), onward
    views, held = phrases.room.views, offers_in(phrases.room, call)
    view, offers = views.seat(call.actor), [offer for _, offer in held]
    if not any(offer.options and offer.ability.nobody for offer in offers):
        offers += [offer for offer in view.offers if offer.ability.id == SLEEP_ID]
    uses = (views.seat(player).card.uses.get(offer.ability.id) for player, offer in held)
    note = phrases.lines(
        *(t("mafia.card.uses", count=left) for left in uses if left is not None),
        what_to_tap(phrases, call.actor, offers),
    )
    return note, picker(phrases, keys, call.actor, offers, view.chosen)


def _answer(phrases: Phrases, keys: Keys, call: Call) -> Page:
    t, onward = phrases.t, keys.onward("table.button.next")
    for player in call.awake:
        if finding := finding_of(phrases, player):
            if t.knows(own := f"table.signal.for.{finding.wording}"):
                return phrases.lines(answer(phrases, player), t(own)), [onward]
            if finding.suspicious is None:
                return answer(phrases, player), [*_show_answer(keys, player), onward]
            signal = t("table.signal.suspicious" if finding.suspicious else "table.signal.innocent")
            return phrases.lines(answer(phrases, player), signal), [onward]
    return t("table.signal.none"), [onward]


def _show_answer(keys: Keys, player: int) -> Keyboard:
    return [[keys.named("table.button.show_answer", "answer", player, "success")]]


def _nightfall(phrases: Phrases, keys: Keys) -> Page:
    said, onward = aloud(phrases, phrases.t("table.say.nightfall")), keys.onward("table.button.next")
    if not any(notices(phrases).values()):
        return phrases.lines(said), [onward]
    stops, keyboard = _stops(phrases, keys)
    return phrases.lines(said, phrases.t("table.round.first"), "", *stops), [*keyboard, onward]


def _round(phrases: Phrases, keys: Keys) -> Page:
    dawn = keys.onward("table.button.dawn")
    stages = (ability.stage for call in phrases.room.views.moderator.calls for ability in call.abilities)
    may_notify = phrases.public.scenario.tells_survivors or any(stage and stage.notifies for stage in stages)
    if not (may_notify or any(notices(phrases).values())):
        return phrases.t("table.round.needless"), [dawn]
    stops, keyboard = _stops(phrases, keys)
    return phrases.lines(phrases.t("table.round.walk"), "", *stops), [*keyboard, dawn]


def _stops(phrases: Phrases, keys: Keys) -> tuple[list[Markup], Keyboard]:
    told = {player: news for player, news in notices(phrases).items() if news}
    # Of a card, the title is enough here.
    stops = [
        Markup(" ✉️ ").join([phrases.seated(player), *(notice.split("\n")[0] for notice in news)])
        for player, news in told.items()
    ]
    return stops, keys.players(told, "notice")

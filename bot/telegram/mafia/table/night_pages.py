"""The pages of a night: what to say, what to record and what to signal."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.mafia import SLEEP_ID, Call, Disclosure, Learns, Option, Role
from bot.telegram.mafia.table.aloud import aloud, first_known
from bot.telegram.mafia.table.keys import Keys, Page
from bot.telegram.mafia.table.script import Waking, offers_in, wakings
from bot.telegram.mafia.table.secrets import answer, finding_of, given_tonight, notices
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.picker import draft_line, picker


def night_page(phrases: Phrases, keys: Keys, place: int) -> Page:
    script = wakings(phrases.room)
    if place == 0:
        return _nightfall(phrases, keys)
    previous, waking = script.get(place - 1), script.get(place)
    if waking is None:
        html, keyboard = _round(phrases, keys)
        return phrases.lines(
            aloud(phrases, previous and _line(phrases, previous.call, "sleep")), html
        ), keyboard
    t, call = phrases.t, waking.call
    note, keyboard = _answer(phrases, keys, call) if waking.again else _choosing(phrases, keys, call)
    namesakes = any(
        other.call.called is call.called and other.call.awake != call.awake for other in script.values()
    )
    html = phrases.lines(
        aloud(phrases, *_words(phrases, previous, waking)),
        t("table.night.awake", names=phrases.names(call.awake)) if call.awake else t("table.night.absent"),
        t("table.night.namesakes") if namesakes else None,
        note if call.awake and note else None,
    )
    return html, keyboard


def _words(phrases: Phrases, previous: Waking | None, waking: Waking) -> list[Markup | None]:
    call = waking.call
    question = _legend(phrases, call) if waking.again else _question(phrases, call)
    if previous and previous.call.called is call.called:
        same_question = previous.again == waking.again and previous.call.abilities == call.abilities
        if same_question and phrases.public.rules[Option.SETUP] != Disclosure.OPEN:
            return []  # a second call would tell the table that the role was dealt twice
        if previous.call.awake == call.awake and not same_question:
            return [question]
    return [previous and _line(phrases, previous.call, "sleep"), _line(phrases, call, "wake"), question]


def _line(phrases: Phrases, call: Call, what: str) -> Markup:
    if isinstance(call.called, Role):
        return phrases.t(f"table.{what}.role", role=phrases.t(f"roles.{call.called.key}.name"))
    return phrases.t(f"table.{what}.{call.called.id}")


def _question(phrases: Phrases, call: Call) -> Markup:
    """A private prompt serves, unless the ability has words of its own for a table."""
    t = phrases.t
    said = [t(first_known(t, f"table.say.{each.key}", f"mafia.prompt.{each.key}")) for each in call.abilities]
    return phrases.lines(*said) if said else t("table.say.meet")


def _legend(phrases: Phrases, call: Call) -> Markup:
    """Said whatever the answer is, so that the investigator can read the signal and the table cannot."""
    by_thumb = any(ability.learns is Learns.SUSPICION for ability in call.abilities)
    return phrases.t("table.say.answer_by_thumb" if by_thumb else "table.say.answer")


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
        return Markup(), onward
    if call.actor is None:
        return t("table.night.resting"), onward
    views, held = phrases.room.views, offers_in(phrases.room, call)
    view, offers = views.seat(call.actor), [offer for _, offer in held]
    if not any(offer.options and offer.ability.nobody for offer in offers):
        offers += [offer for offer in view.offers if offer.ability.id == SLEEP_ID]
    uses = (views.seat(player).card.uses.get(offer.ability.id) for player, offer in held)
    note = phrases.lines(
        *(t("mafia.card.uses", count=left) for left in uses if left is not None),
        draft_line(phrases, call.actor, offers) or t("table.night.record"),
    )
    return note, picker(phrases, keys, call.actor, offers, view.chosen)


def _answer(phrases: Phrases, keys: Keys, call: Call) -> Page:
    t, onward = phrases.t, keys.onward("table.button.next")
    for player in call.awake:
        if finding := finding_of(phrases, player):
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
    if not (phrases.public.scenario.tells_survivors or any(notices(phrases).values())):
        return phrases.t("table.round.needless"), [dawn]
    stops, keyboard = _stops(phrases, keys)
    return phrases.lines(phrases.t("table.round.walk"), "", *stops), [*keyboard, dawn]


def _stops(phrases: Phrases, keys: Keys) -> tuple[list[Markup], Keyboard]:
    told = notices(phrases)
    # Of a card, the title is enough here.
    stops = [
        Markup(" ✉️ ").join([phrases.seated(player), *(notice.split("\n")[0] for notice in news)])
        for player, news in told.items()
    ]
    return stops, keys.players((player for player in told if told[player]), "notice")

"""A phase of the day: its speeches, its vote by hands and its rulings, whichever it has."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.hosting.table import Aside
from bot.mafia import Purpose
from bot.telegram.mafia.table.count_pages import count_page, secret_weights
from bot.telegram.mafia.table.day_uses import day_uses
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.lines import aloud, awake_line, first_known, is_sealed
from bot.telegram.mafia.table.speech_pages import turn_page
from bot.telegram.mafia.views.board import folded_roster
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.picker import draft_line, picker


def day_page(phrases: Phrases, keys: Keys) -> Page:
    position, moderator = table_of(phrases.room).position, phrases.room.views.moderator
    if position.turns:
        return turn_page(phrases, keys)
    if moderator.poll and position.votes is not None:
        return count_page(phrases, keys, moderator.poll, position.votes, _preface(phrases))
    if moderator.speakers and not (position.spoken or phrases.public.ballots):
        return _order_page(phrases, keys)
    return _rulings_page(phrases, keys)


def _preface(phrases: Phrases) -> Markup | None:
    """What is said as a phase begins: its captions, unless it has instructions or words for a table."""
    t, public, news = phrases.t, phrases.public, table_of(phrases.room).position.news
    keys = [first_known(t, f"table.open.{caption}", f"mafia.phase.{caption}") for caption in public.captions]
    said = [_filled(phrases, key) for key in keys if key.startswith("table.") or not _instructions(phrases)]
    if is_sealed(phrases.room):
        said.insert(-1, t("table.say.eyes_closed"))  # the last caption is the one that asks
    return phrases.lines(*(each for each in said if each not in news)) or None


def _instructions(phrases: Phrases) -> Markup | None:
    key = f"table.day.{phrases.public.phase.kind}"
    return _filled(phrases, key) if phrases.t.knows(key) else None


def _filled(phrases: Phrases, key: str) -> Markup:
    t, public, phase = phrases.t, phrases.public, phrases.public.phase
    facts = {
        "name": phrases.name(phase.subject),
        "names": phrases.names(phase.candidates),
        "seconds": max(phrases.room.views.moderator.speakers.values(), default=0),
    }
    return t(key, **facts | public.figures)


def _order_page(phrases: Phrases, keys: Keys) -> Page:
    t, moderator = phrases.t, phrases.room.views.moderator
    first, *others = moderator.speakers
    html = phrases.lines(
        aloud(phrases, None if moderator.poll else _preface(phrases)),
        t("table.order.title", names=phrases.names(moderator.speakers)) if others else None,
        t("mafia.dawn.silenced", names=phrases.names(moderator.silenced)) if moderator.silenced else None,
    )
    start = keys(
        t.plain("table.button.start_with", name=phrases.plain_names[first]), "floor", first, "primary"
    )
    opener = [keys.named("table.button.other_opener", "aside", Aside.OPENER)] if others else []
    return html, [[start], [*opener, keys.named("table.button.no_speeches", "next")]]


def _rulings_page(phrases: Phrases, keys: Keys) -> Page:
    public, moderator = phrases.public, phrases.room.views.moderator
    html = phrases.lines(
        None if public.phase.subject else folded_roster(phrases),
        aloud(phrases, _preface(phrases)),
        _instructions(phrases),
        None if moderator.secret_choosers is None else awake_line(phrases, moderator.secret_choosers),
        *(secret_weights(phrases) if moderator.poll else []),
        draft_line(phrases, None, public.ballots),
    )
    nobody_chooses = moderator.secret_choosers == ()
    offers = [
        offer for offer in public.ballots if not nobody_chooses or offer.ability.purpose is Purpose.PASS
    ]
    rulings = picker(phrases, keys, None, offers)
    if public.ballots or moderator.poll:
        return html, [*_tools(phrases, keys), *rulings]
    # Such a pause may be there for what one player can do.
    return html, [
        *_tools(phrases, keys),
        *day_uses(phrases, keys, public.living),
        keys.onward("table.button.next"),
    ]


def _tools(phrases: Phrases, keys: Keys) -> Keyboard:
    moderator, spoken = phrases.room.views.moderator, table_of(phrases.room).position.spoken
    talk = []
    if opener := next(iter(moderator.speakers), None):
        label = "table.button.speeches" if len(moderator.speakers) > 1 else "table.button.defence"
        talk.append(keys.named(label, "floor", opener, None if spoken else "primary"))
    if phrases.public.figures.get("talk"):
        talk.append(keys.named("table.button.talk", "talk"))
    if moderator.poll is None:
        return [talk] if talk else []
    count = keys.named("table.button.count", "count", style="primary" if spoken else None)
    return [row for row in (talk, [count, keys.named("table.button.foul", "aside", Aside.FOULS)]) if row]

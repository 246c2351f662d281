"""What the moderator shows to one player: their card, an answer, or their private news."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.mafia import Crowd, Event, Finding, Found, Notified, RoleChanged
from bot.mafia import events as kinds
from bot.telegram.mafia.table.keys import table_of
from bot.telegram.mafia.views.cards import finding_sentence, role_card
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.phrases import Phrases


def owned(phrases: Phrases, player: int, *secrets: Markup) -> Markup:
    return phrases.lines(phrases.t("table.card.owner", name=phrases.name(player)), "", *secrets)


def card(phrases: Phrases, player: int) -> Markup:
    return owned(phrases, player, role_card(phrases, phrases.room.views.seat(player).card))


def given_tonight(phrases: Phrases, player: int) -> Finding | None:
    """An answer that did not wait for the others' choices."""
    findings = phrases.room.views.seat(player).findings
    return next((each for each in findings if each.night == phrases.public.phase.number), None)


def finding_of(phrases: Phrases, player: int) -> Finding | None:
    found = (event for event in phrases.room.views.moderator.signals if isinstance(event, Found))
    return next((each.finding for each in found if each.player == player), given_tonight(phrases, player))


def answer(phrases: Phrases, player: int) -> Markup:
    finding = finding_of(phrases, player)
    return Markup("<b>{}</b>").format(finding_sentence(phrases, finding)) if finding else Markup()


def notices(phrases: Phrases) -> dict[int, list[Markup]]:
    """For each living player: the day's private news as night falls, and the night's before dawn."""
    views, position = phrases.room.views, table_of(phrases.room).position
    notes = [*position.notes, *private_news(phrases, views.moderator.signals if position.index else ())]
    return {
        player: [
            *(_new_card(phrases, player) if player in position.untold else ()),
            *(Markup(note) for owner, note in notes if owner == player),
        ]
        for player in views.public.living
    }


def private_news(phrases: Phrases, events: Iterable[Event]) -> list[tuple[int, str]]:
    """As HTML, each with its player."""
    return [
        (player, str(said))
        for event in events
        if _is_passed_on(event)
        for said in paragraphs(phrases, event)
        for player in phrases.room.views.recipients(event.audience)
    ]


def _is_passed_on(event: Event) -> bool:
    """Findings have their own waking, and the table sees who dies."""
    if isinstance(event, Notified):
        return event.notice.signalled
    return not (isinstance(event.audience, Crowd) or isinstance(event, Found | kinds.Died))


def _new_card(phrases: Phrases, player: int) -> list[Markup]:
    """After a change of role, or for what the roller has added to a real card."""
    held, cast = phrases.room.views.seat(player).card, phrases.room.views.moderator.cast
    if any(each.id == player and each.dealt == held.role for each in cast):
        return [role_card(phrases, held)]
    return paragraphs(phrases, RoleChanged(player, held))

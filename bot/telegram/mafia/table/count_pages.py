"""The vote counter: the hands for each choice in turn, then the whole count to check."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.i18n import without_tags
from bot.mafia import Choice, Poll
from bot.telegram.mafia.buttons import name_rows, rows
from bot.telegram.mafia.table.keys import Keys, Page
from bot.telegram.mafia.table.lines import aloud, first_known
from bot.telegram.mafia.views.phrases import Phrases

_NUMBERS_IN_A_ROW = 6

Votes = Sequence[int | None]


def count_page(phrases: Phrases, keys: Keys, poll: Poll, votes: Votes, preface: Markup | None) -> Page:
    if None not in votes:
        return _whole_count(phrases, keys, poll, votes)
    t, place = phrases.t, votes.index(None)
    is_first = votes.count(None) == len(votes)
    most = poll.voters - (sum(filter(None, votes)) if poll.one_each else 0)
    html = phrases.lines(
        aloud(phrases, preface if is_first else None, _question(phrases, poll.choices[place])),
        _rule(phrases, poll),
        *secret_weights(phrases),
        *_tally(phrases, poll, votes),
        "",
        t("table.count.ask", choice=phrases.choice(poll.choices[place]), place=place + 1, count=len(votes))
        if votes[1:]
        else t("table.count.ask_one"),
    )
    numbers = (
        keys(t.number(count), "hands", count, "danger" if _is_enough(poll, count) else None)
        for count in range(most + 1)
    )
    rest = [[keys.named("table.button.no_more_votes", "no_more_hands")]] if votes.count(None) > 1 else []
    return html, [*rows(numbers, _NUMBERS_IN_A_ROW), *rest]


def secret_weights(phrases: Phrases) -> list[Markup]:
    moderator = phrases.room.views.moderator
    weighted = {"table.day.double_vote": moderator.double_votes, "table.day.void_vote": moderator.void_votes}
    return [phrases.t(key, names=phrases.names(players)) for key, players in weighted.items() if players]


def _whole_count(phrases: Phrases, keys: Keys, poll: Poll, votes: Votes) -> Page:
    t = phrases.t
    html = phrases.lines(
        t("table.count.title"),
        *_tally(phrases, poll, votes) or [t("table.count.none")],
        _rule(phrases, poll),
        "",
        t("table.count.check"),
    )
    corrections = [
        keys(f"{without_tags(phrases.choice(choice))}: {t.number(count or 0)}", "recount", place)
        for place, (choice, count) in enumerate(zip(poll.choices, votes, strict=True))
    ]
    entered = corrections[:-1] if poll.rest_to_last else corrections
    return html, [[keys.named("table.button.counted", "counted", style="primary")], *name_rows(entered)]


def _question(phrases: Phrases, choice: Choice) -> Markup:
    t, phase = phrases.t, phrases.public.phase
    usual = "table.say.hands_for" if choice.player is None else "table.say.hands_against"
    return t(
        first_known(t, f"table.hands.{choice.ability}", usual),
        name=phrases.name(choice.player or phase.subject),
        names=phrases.names(phase.candidates),
        choice=phrases.choice(choice),
    )


def _rule(phrases: Phrases, poll: Poll) -> Markup:
    if poll.rest_to_last:
        return phrases.t("table.count.rest", voters=poll.voters, name=phrases.choice(poll.choices[-1]))
    if poll.needed is None:
        return phrases.t("table.count.most", voters=poll.voters)
    return phrases.t("table.count.needed", needed=poll.needed, voters=poll.voters)


def _is_enough(poll: Poll, count: int) -> bool:
    return poll.needed is not None and count >= poll.needed


def _tally(phrases: Phrases, poll: Poll, votes: Votes) -> list[Markup]:
    return [
        phrases.t(
            "table.count.reached" if _is_enough(poll, count) else "table.count.line",
            choice=phrases.choice(choice),
            count=count,
        )
        for choice, count in zip(poll.choices, votes, strict=True)
        if count
    ]

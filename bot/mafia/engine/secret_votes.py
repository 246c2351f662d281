"""With SECRET-VOTE the rules still know who voted how, and views and events say only how many did."""

import dataclasses

from msgspec.structs import replace

from bot.mafia.engine.tally import is_vote, unanswered
from bot.mafia.model.events import Announced, Dusk, Event, PhaseBegan, VerdictReached
from bot.mafia.model.facts import Count
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import phase_rules
from bot.mafia.model.state import Game
from bot.mafia.model.views import PublicView


def is_secret_vote(game: Game) -> bool:
    return bool(game.rules[Option.SECRET_VOTE]) and is_vote(game)


def view_without_voters(game: Game, view: PublicView) -> PublicView:
    if not game.rules[Option.SECRET_VOTE]:
        return view
    is_counted = is_vote(game) and not phase_rules(game).sealed
    return replace(
        view,
        phase=replace(view.phase, accuser=None),
        tally=_counts(view.tally) if is_counted else view.tally,
        votes_missing=len(unanswered(game)) if is_counted else 0,
        judgements=tuple(replace(each, accuser=None, backers=(), opponents=()) for each in view.judgements),
    )


def events_without_voters(game: Game, events: list[Event]) -> list[Event]:
    return list(map(_without_voters, events)) if game.rules[Option.SECRET_VOTE] else events


def _without_voters(event: Event) -> Event:
    if isinstance(event, PhaseBegan):
        return PhaseBegan(replace(event.phase, accuser=None), event.opening)
    if isinstance(event, Announced | Dusk | VerdictReached):
        return dataclasses.replace(event, tally=_counts(event.tally))
    return event


def _counts(tally: tuple[Count, ...]) -> tuple[Count, ...]:
    return tuple(replace(count, voters=()) for count in tally)

"""Turns events into one-off messages: which of them share one, and what goes under it."""

from collections.abc import Iterator
from functools import cache, partial

from markupsafe import Markup

from bot.hosting.messages import Keyboard, OutgoingMessage
from bot.hosting.room import Room
from bot.hosting.solo import is_out_for_good
from bot.mafia import Audience, Closed, Closure, Ended, Ending, Event, Joined, Seat, events
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.mafia.views.board import is_opening_night
from bot.telegram.mafia.views.ending import play_again, result_line
from bot.telegram.mafia.views.farewell import farewell
from bot.telegram.mafia.views.links import back_to_group
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.packing import packed
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.prompts import prompts
from bot.telegram.mafia.views.solo import solo_rematch
from bot.telegram.mafia.views.tellings import choose_tellings, news_picture


def tell(room: Room, happened: list[Event]) -> list[OutgoingMessage]:
    choose_tellings(room, happened)
    readers = Readers(room)
    outgoing = [message for event in happened for message in _personal(readers, room, event)]
    # All that an audience hears shares a message. A break in it would show that a secret came between.
    news: dict[Audience, list[Event]] = {}
    for event in happened:
        if not _is_on_a_screen(readers, room, event):
            news.setdefault(event.audience, []).append(event)
    for audience, run in news.items():
        outgoing += _news(readers, audience, run)
    return outgoing


def _is_on_a_screen(readers: Readers, room: Room, event: Event) -> bool:
    """What a board or a prompt says needs no message of its own."""
    match event:
        case events.Started():
            return is_opening_night(room.public)
        case events.RoleDealt(player) if readers.can_reach(player):
            return any(prompt.has_card for prompt in prompts(readers.phrases(player), player))
        case events.Found(_, finding):
            ability = room.public.scenario.ability.get(finding.ability)
            return bool(ability and ability.at_once)
    return False


def _personal(readers: Readers, room: Room, event: Event) -> Iterator[OutgoingMessage]:
    """Public events of which someone is also told in private."""
    match event:
        case Joined(player) if readers.of(Seat(player)):
            phrases = readers.phrases(player)
            joined = phrases.t(f"mafia.joined.{room.public.mode}")
            yield readers.message(player, joined, back_to_group(phrases))
        case events.Departed(player, reason) if room.public.setup and readers.can_reach(player):
            yield readers.message(player, farewell(readers.phrases(player), reason))
        case Ended(ending) if room.group_id:
            for player in filter(readers.can_reach, room.public.people):
                phrases = readers.phrases(player)
                yield readers.message(player, _own_ending(phrases, ending, player), back_to_group(phrases))


def _own_ending(phrases: Phrases, ending: Ending, player: int) -> Markup:
    t, has_won = phrases.t, player in (*ending.winners, *ending.co_winners)
    return phrases.lines(
        t(f"mafia.ending.{ending.winner}"), t("theatre.you_won") if has_won else None, t("theatre.see_ending")
    )


def _news(readers: Readers, audience: Audience, run: list[Event]) -> Iterator[OutgoingMessage]:
    say, picture = cache(partial(_messages, run)), news_picture(run)
    for chat_id in readers.of(audience):
        phrases = readers.phrases(chat_id)
        messages = say(phrases)
        for number, html in enumerate(messages, 1):
            keyboard = _keyboard(phrases, chat_id, run) if number == len(messages) else None
            yield readers.message(chat_id, html, keyboard, picture if number == 1 else None)


def _messages(run: list[Event], phrases: Phrases) -> list[Markup]:
    said = [paragraph for event in run for paragraph in paragraphs(phrases, event)]
    results = [result_line(phrases, event.ending) for event in run if isinstance(event, Ended)]
    # An ending too long for a caption parts into the result and the record.
    return packed(phrases, [*said, *results], captioned=bool(results))


def _keyboard(phrases: Phrases, chat_id: int, run: list[Event]) -> Keyboard:
    """The buttons under the last message of some news."""
    has_died = any(isinstance(event, events.Died) for event in run)
    if phrases.room.solo and (
        any(map(_offers_rematch, run)) or (has_died and is_out_for_good(phrases.room, chat_id))
    ):
        return solo_rematch(phrases)
    if any(map(_offers_rematch, run)):
        return play_again(phrases)
    # At night a player's business is in private, unless all they get is their card.
    has_business = phrases.public.phase.is_night and not isinstance(run[-1], events.RoleDealt)
    return [] if has_business or chat_id == phrases.room.chat_id else back_to_group(phrases)


def _offers_rematch(event: Event) -> bool:
    return isinstance(event, Ended) or (isinstance(event, Closed) and event.reason is Closure.LAPSED)

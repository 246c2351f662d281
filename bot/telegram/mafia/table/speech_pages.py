"""A round of speeches: whose turn it is, the countdown, challenges and the bell."""

from markupsafe import Markup

from bot.hosting.countdown import Countdown
from bot.hosting.messages import Button
from bot.hosting.room import Room
from bot.hosting.table import Aside, Turn
from bot.mafia import When
from bot.telegram.mafia.table.day_uses import day_uses
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.table.lines import aloud, first_known
from bot.telegram.mafia.views.phrases import Phrases, listed, moment

EXTRA_SECONDS = 15


def turn_page(phrases: Phrases, keys: Keys) -> Page:
    t, position = phrases.t, table_of(phrases.room).position
    turn, *later = position.turns
    waiting = [each.player for each in later if not each.granted_by]
    fouls = position.fouls.count(turn.player)
    html = phrases.lines(
        aloud(phrases, None if position.news or bell(phrases) else _call(phrases, turn)),
        _floor(phrases, turn),
        clock(phrases, position.countdown) if position.countdown else None,
        t("table.turn.fouls", count=fouls) if fouls else None,
        _nominees(phrases),
        *(["", t("table.turn.later", names=phrases.names(waiting))] if waiting else []),
    )
    others = [keys.named("table.button.foul", "aside", Aside.FOULS)]
    if possible_challengers(phrases.room):
        others.insert(0, keys.named("table.button.challenge", "aside", Aside.CHALLENGE))
    if later:
        others.append(keys.named("table.button.end_round", "end_round"))
    moves = day_uses(phrases, keys, [turn.player], When.BALLOT) if turn.player and not turn.granted_by else []
    controls = [clock_keys(phrases, keys, position.countdown)] if position.countdown else []
    return html, [[_onward(phrases, keys)], *controls, *moves, others]


def bell(phrases: Phrases) -> Markup | None:
    """Heads the page, so that a notification begins with it."""
    position = table_of(phrases.room).position
    if not (position.countdown and position.countdown.has_rung):
        return None
    player = position.turns[0].player
    if player is None:
        return phrases.t("table.bell.talk")
    return phrases.t("table.bell.turn", name=phrases.name(player))


def challenge_page(phrases: Phrases, keys: Keys) -> Page:
    speaker = table_of(phrases.room).position.turns[0].player
    html = phrases.t(
        "table.challenge", name=phrases.name(speaker), seconds=phrases.public.figures["challenge"]
    )
    return html, keys.players(possible_challengers(phrases.room), "challenge")


def possible_challengers(room: Room) -> list[int]:
    """A speech grants one challenge, and a player receives one a day."""
    position = table_of(room).position
    turn = position.turns[0]
    granted = any(each.granted_by for each in position.turns[:2])
    if granted or turn.forfeited or turn.player is None or not room.public.figures.get("challenge"):
        return []
    barred = {turn.player, *position.challengers, *position.forfeits, *room.views.moderator.silenced}
    return [player for player in room.public.living if player not in barred]


def _nominees(phrases: Phrases) -> Markup | None:
    phase = phrases.public.phase
    if not (phase.candidates and phrases.public.scenario.phase[phase.kind].in_turn):
        return None
    return phrases.t("table.turn.nominees", names=listed(phrases.t, map(phrases.seated, phase.candidates)))


def _call(phrases: Phrases, turn: Turn) -> Markup:
    t, name = phrases.t, phrases.name(turn.player)
    if turn.player is None:
        return t("table.say.talk_time", minutes=_minutes(phrases, turn.seconds))
    if turn.forfeited:
        return t("table.say.forfeited", name=name)
    if turn.granted_by:
        return t(
            "table.say.challenge", name=name, speaker=phrases.name(turn.granted_by), seconds=turn.seconds
        )
    phase = phrases.public.phase
    usual = "table.say.defend" if turn.pleads else "table.say.turn"
    return t(first_known(t, f"table.floor.{phase.kind}", usual), name=name, seconds=turn.seconds)


def _floor(phrases: Phrases, turn: Turn) -> Markup | None:
    if turn.player is None or turn.forfeited:
        return None
    key = "table.turn.challenge" if turn.granted_by else "table.turn.floor"
    return phrases.t(key, name=phrases.seated(turn.player))


def clock(phrases: Phrases, countdown: Countdown) -> Markup | None:
    if countdown.ends is not None:
        return phrases.t("mafia.board.deadline", time=moment(countdown.ends))
    if countdown.has_rung:
        return None
    return phrases.t("table.turn.paused", time=_minutes(phrases, countdown.left))


def _minutes(phrases: Phrases, seconds: int) -> str:
    number = phrases.t.number
    return f"{number(seconds // 60)}:{number(seconds % 60).rjust(2, number(0))}"


def clock_keys(phrases: Phrases, keys: Keys, countdown: Countdown) -> list[Button]:
    extra = keys(phrases.t.plain("table.button.extra", seconds=EXTRA_SECONDS), "extra")
    if countdown.has_rung:
        return [extra]
    running = countdown.ends is not None
    return [keys.named("table.button.pause" if running else "table.button.resume", "pause"), extra]


def _onward(phrases: Phrases, keys: Keys) -> Button:
    t, later = phrases.t, table_of(phrases.room).position.turns[1:]
    if not later or later[0].player is None:
        return keys.named("table.button.next", "turn", style="primary")
    key = "table.button.next_challenge" if later[0].granted_by else "table.button.next_speaker"
    return keys(t.plain(key, name=phrases.plain_names[later[0].player]), "turn", style="primary")

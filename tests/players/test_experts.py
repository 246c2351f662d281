"""Whole games among experts, in every scenario."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.i18n import LANGUAGES, translator
from bot.mafia import (
    SCENARIOS,
    Act,
    Chose,
    Level,
    Said,
    Say,
    Saying,
    SetComputers,
    Start,
    choices,
    next_due,
    public_view,
    seat_view,
)
from bot.players import computer_moves, next_command, simulate_game
from bot.players.expert import choice, speech
from bot.players.expert.belief import Beliefs
from bot.players.expert.record import Record
from bot.players.looking import mind_of
from bot.telegram.mafia.views.statements import wording_of
from tests.mafia.random_play import with_other_secrets
from tests.mafia.scenes import Lobby, seed
from tests.mafia.secrecy import assert_no_leak


def size_for(scenario, wanted=10):
    return min(SCENARIOS[scenario].sizes, key=lambda size: abs(size - wanted))


def play(scenario, number, size=10):
    levels = {"town": Level.EXPERT, "evil": Level.EXPERT}
    return list(simulate_game(seed(number), size_for(scenario, size), scenario, **levels))


@pytest.fixture(scope="module", params=list(SCENARIOS))
def games(request):
    return [play(request.param, number) for number in range(3)]


def statements(games):
    return [
        event.statement
        for steps in games
        for _, events in steps
        for event in events
        if isinstance(event, Said)
    ]


def test_games_end_without_a_leak_and_repeat(games):
    steps = games[0]
    for (before, _), (game, events) in pairwise(steps):
        assert_no_leak(before, game, events)
    assert play(steps[0][0].rules.scenario, 0) == steps
    assert all(each[-1][0].ending for each in games)


def test_they_talk_in_words_that_every_language_has_and_claim_only_where_it_is_allowed(games):
    said = statements(games)
    assert len({each.ground for each in said}) > 3
    assert all(translator(language).knows(wording_of(each)) for each in said for language in LANGUAGES)
    if not SCENARIOS[games[0][0][0].rules.scenario].allows_claims:
        assert not any(each.saying is Saying.CLAIM or each.is_report for each in said)


def test_two_games_that_a_seat_cannot_tell_apart_give_it_the_same_play(games):
    def play_of(game, player):
        public = public_view(game)
        mind = mind_of(game, player, public, Beliefs(Record(public)))
        return speech.speak(mind), choice.decide(mind, lambda sides: sides)

    compared = 0
    for turn, (game, _) in enumerate(games[1][:-1]):
        player = game.living[turn % len(game.living)].id
        mates = [mate.player for mate in seat_view(game, player).card.mates]
        other = with_other_secrets(game, keep=[player, *mates])
        if other.players != game.players and seat_view(other, player) == seat_view(game, player):
            assert play_of(other, player) == play_of(game, player)
            compared += 1
    assert compared > 5


def test_when_a_seat_votes_depends_on_what_it_has_said_and_never_on_its_role():
    compared = 0
    for number in range(10):
        game = next(game for game, _ in play("classic", number, 9) if game.phase.is_day)
        for look in range(3):
            public = public_view(replace(game, looks=look))
            for player in public.living:
                minds = (
                    mind_of(replace(each, looks=look), player, public, Beliefs(Record(public)))
                    for each in (game, with_other_secrets(game))
                )
                own, other = (bool(choice.decide(mind, lambda sides: sides)) for mind in minds)
                assert own == other
                compared += own
    assert compared


def test_every_role_answers_at_the_first_look_of_a_night():
    for number in range(5):
        game, _ = next(simulate_game(seed(number), 15, "town", town=Level.EXPERT, evil=Level.EXPERT))
        assert {move.player for move in computer_moves(game).acts} == {player.id for player in game.players}


def test_what_is_said_is_never_the_last_thing_before_a_day_moves_on(games):
    for steps in games:
        for (before, _), (game, events) in pairwise(steps):
            if before.phase.is_day and any(isinstance(event, Said) for event in events):
                assert game.phase.serial == before.phase.serial


def test_a_person_reads_what_was_said_before_a_gun_is_fired():
    shots = 0
    for number in range(6):
        lobby = Lobby(1, number=number, scenario="takavar", level=Level.EXPERT)
        lobby.do(SetComputers(1, 9))
        lobby.do(Start(1))
        while not lobby.game.over:
            lobby.now = max(lobby.now, next_due(lobby.game))
            events = lobby.do(next_command(lobby.game, lobby.now))
            if any(getattr(event, "news", None) in ("live_round", "blank_round") for event in events):
                shots += 1
                assert not any(isinstance(event, Said) for event in events)
    assert shots


def test_experts_use_their_powers():
    used = {
        event.choice.ability
        for number in range(2)
        for _, events in play("town", number, 19)
        for event in events
        if isinstance(event, Chose) and event.choice.targets
    }
    assert used >= {"kill", "heal", "check", "block", "jail", "shoot"}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_one_person_never_waits_long_for_them(scenario):
    lobby = Lobby(1, scenario=scenario)
    lobby.do(SetComputers(1, size_for(scenario, 8) - 1))
    lobby.do(Start(1))
    while not lobby.game.over:
        serial, began = lobby.game.phase.serial, lobby.now
        if offered := choices(lobby.game, 1):
            lobby.do(Act(1, offered[-1]))
        while lobby.game.phase.serial == serial:
            lobby.wait(1)
        assert lobby.now - began <= 60


def test_a_stand_in_votes_and_says_nothing_in_its_persons_name():
    game = next(game for game, _ in play("classic", 0, 9) if game.phase.is_day)
    people = tuple(replace(each, id=-each.id, stand_in=True, findings=()) for each in game.living)
    moves = computer_moves(replace(game, players=people, looks=2)).acts
    assert moves
    assert not any(isinstance(move, Say) for move in moves)

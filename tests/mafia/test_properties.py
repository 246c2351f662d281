"""What holds in every scenario, for random set-ups under random play."""

import random

import pytest
from msgspec import json
from msgspec.structs import replace

from bot.mafia.engine.offers import choices, chosen, open_abilities
from bot.mafia.engine.views import changed_views, public_view, seat_view
from bot.mafia.formats.proof import replay_proof
from bot.mafia.model.abilities import When
from bot.mafia.model.commands import Act, Timeout, Touch
from bot.mafia.model.events import (
    Closed,
    Crowd,
    Dawn,
    Ended,
    TieBroken,
)
from bot.mafia.model.options import Option
from bot.mafia.model.refusals import Refused
from bot.mafia.model.scenario import SCENARIOS
from bot.mafia.model.state import Choice, Game
from bot.mafia.model.ways import Mode
from bot.mafia.session.timers import next_due
from bot.mafia.stepping import step
from tests.mafia.random_play import each_scenario, random_table, steps
from tests.mafia.secrecy import assert_no_leak

pytestmark = [each_scenario, pytest.mark.usefixtures("depot")]


def test_every_game_ends_and_its_proof_repeats_its_rolls(scenario):
    winners = set()
    for number in range(len(SCENARIOS[scenario].roles) * 4 + 20):
        played = list(steps(number, scenario))
        *_, game, events = played[-1]
        assert sum(isinstance(event, Ended | Closed) for event in events) == 1
        assert next_due(game) is None
        if game.ending:
            winners.add(game.ending.winner)
            replay = replay_proof(game.ending.proof)
            assert replay.commitment == game.commitment
            assert [(seat.role, tuple(seat.attributes)) for seat in replay.seats] == [
                (p.dealt, p.attributes) for p in game.players
            ]
            ties = [event.tie for *_, events in played for event in events if isinstance(event, TieBroken)]
            ties += [tie for night in game.nights for tie in night.ties]
            ties.sort(key=lambda tie: (tie.number, not tie.at_night))
            assert [(t.face, t.picked) for t in replay.ties] == [
                (t.face, t.picked and game.seat(t.picked)) for t in ties
            ]
    assert winners >= {faction.id for faction in SCENARIOS[scenario].factions if faction.contends}


@pytest.mark.parametrize("number", range(8))
def test_saving_and_loading_changes_nothing_and_a_step_leaves_its_input_alone(scenario, number):
    saved = None
    for before, command, now, after, events in steps(number, scenario):
        assert saved in (None, json.encode(before))
        loaded = json.decode(json.encode(before), type=Game)
        assert step(loaded, command, now) == (after, events)
        saved = json.encode(after)


@pytest.mark.parametrize("number", range(6))
def test_a_choice_is_accepted_exactly_when_it_is_listed(scenario, number):
    rng, declared = random.Random(number), SCENARIOS[scenario]
    for _, _, now, game, _ in steps(number, scenario):
        player = rng.choice(game.players)
        ability = rng.choice([*declared.ability.values(), *open_abilities(game, player) * 16])
        anything = [99, "town", rng.choice(declared.roles).id, *(other.id for other in game.players)]
        count = rng.choice([0, 1, *[len(ability.targets)] * 6])
        choice = Choice(ability.id, tuple(rng.choices(anything, k=count)))
        try:
            step(game, Act(player.id, choice), now)
        except Refused:
            assert choice not in choices(game, player.id)
        else:
            assert choice in choices(game, player.id)


@pytest.mark.parametrize("number", range(200, 216))
def test_no_secret_reaches_the_wrong_audience(scenario, number):
    for before, command, _, game, events in steps(number, scenario):
        assert_no_leak(before, game, events)
        if isinstance(command, Act) and before.phase == game.phase and not game.phase.is_day:
            assert all(event.audience is not Crowd.EVERYONE for event in events)


@pytest.mark.parametrize("number", range(8))
def test_the_engine_names_everyone_whose_view_a_choice_changes(scenario, number):
    for before, command, _, game, events in steps(number, scenario):
        if isinstance(command, Act) and (named := changed_views(before, game, events)) is not None:
            assert public_view(before) == public_view(game)
            others = (person.id for person in game.people if person.id not in named)
            assert all(seat_view(before, person) == seat_view(game, person) for person in others)


@pytest.mark.parametrize("number", range(20))
def test_the_order_in_which_night_choices_arrive_changes_nothing(scenario, number):
    rng, patient = random.Random(number), {Option.FAST_NIGHT: 0, Option.AUTO_TIMEOUT: 1, Option.IDLE: "wait"}
    table = random_table(rng, scenario, [Mode.GROUP], computers=False, **patient)
    while not table.game.over:
        if table.game.phase.is_night:
            evening = table.game
            acts = {
                (player.id, offer.ability.group): Act(player.id, rng.choice(list(offer.choices())))
                for player in evening.living
                for offer in seat_view(evening, player.id).offers
                if offer.ability.id != "sleep"
            }
            mornings = [play_night(evening, rng.sample([*acts.values()], len(acts))) for _ in range(4)]
            assert all(morning == mornings[0] for morning in mornings)
            table.game, table.now = mornings[0][0], evening.phase.deadline
            continue
        for player in table.game.living:
            for offer in seat_view(table.game, player.id).offers:
                if offer.ability.when is When.AHEAD:
                    table.do(Act(player.id, rng.choice(list(offer.choices()))))
        table.do(Touch())
        table.expire()


def play_night(evening, acts):
    """The morning and its news. A prisoner whose choice is refused sleeps, and later tries again."""
    # Nobody is idle, and the acts arrive at the last moment, so that no order ends the night sooner.
    game = replace(evening, players=tuple(replace(player, missed=0) for player in evening.players))
    now, events = evening.phase.deadline, []
    for command in (*acts, *acts, Timeout()):
        if game.phase.is_night and not (
            isinstance(command, Act) and command.choice in chosen(game, command.player)
        ):
            try:
                game, events = step(game, command, now)
            except Refused as refusal:
                assert refusal.reason == "jailed"
                game, events = step(game, Act(command.player, Choice("sleep")), now)
    dawn = next(nth for nth, event in enumerate(events) if isinstance(event, Dawn))
    return game, events[dawn:]

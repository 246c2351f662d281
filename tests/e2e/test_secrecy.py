"""What reaches a chat must not depend on secrets that its readers do not hold."""

import pytest

from bot.hosting.room import Person, Room
from bot.mafia import Act, Mode, Option, changed_views, role_of
from bot.telegram.mafia.narrator import Narrator
from tests.mafia.random_play import each_scenario, steps, with_other_secrets

pytestmark = [each_scenario, pytest.mark.usefixtures("depot")]

GROUP = -100
narrator = Narrator(str)


def states(seed, scenario, mode):
    """A random game's states, each with the one before, the events that led to it and the command."""
    secret = {Option.REVEAL: 0, Option.SETUP: "closed"}
    for before, command, _, game, events in steps(seed, scenario, modes=[mode], computers=False, **secret):
        if events and not game.over:
            yield before, game, events, command


def room_of(game):
    people = {player.id: Person(f"P{player.id}", "en") for player in game.players}
    return Room(game, "en", GROUP if game.rules.mode is Mode.GROUP else None, people=people)


def screens(game, chat_id):
    return [screen for screen in narrator.screens(room_of(game)) if screen.message.chat_id == chat_id]


@pytest.mark.parametrize("seed", range(3))
def test_the_groups_screens_are_the_same_whatever_the_roles(scenario, seed):
    for _, game, _, _ in states(seed, scenario, Mode.GROUP):
        assert screens(game, GROUP) == screens(with_other_secrets(game), GROUP)


@pytest.mark.parametrize("mode", [Mode.GROUP, Mode.PRIVATE])
@pytest.mark.parametrize("seed", range(3))
def test_a_night_choice_shows_only_to_its_maker_their_family_and_a_prisoner(scenario, seed, mode):
    for before, game, events, command in states(seed, scenario, mode):
        if isinstance(command, Act) and game.phase == before.phase and game.phase.is_night:
            old = narrator.screens(room_of(before))
            changed = [screen.message for screen in narrator.screens(room_of(game)) if screen not in old]
            reached = {message.chat_id for message in [*changed, *narrator.tell(room_of(game), events)]}
            own = role_of(game, game[command.player]).faction
            team = {
                player.id for player in game.living if own.abilities and role_of(game, player).faction is own
            }
            plans = [*game.plans.items(), *before.plans.items()]
            cells = {player for captor, plan in plans for player in (captor, *plan.targets)}
            assert reached <= {command.player} | team | (cells if command.choice.ability == "jail" else set())


@pytest.mark.parametrize("mode", [Mode.GROUP, Mode.PRIVATE])
@pytest.mark.parametrize("seed", range(3))
def test_redrawing_for_a_secrets_witnesses_alone_misses_no_change(scenario, seed, mode):
    secret_steps = 0
    for before, game, events, command in states(seed, scenario, mode):
        if isinstance(command, Act) and (only := changed_views(before, game, events)):
            secret_steps += 1
            kept = [
                screen for screen in narrator.screens(room_of(before)) if screen.message.chat_id not in only
            ]
            redrawn = [*kept, *narrator.screens(room_of(game), only)]
            assert sorted(redrawn, key=repr) == sorted(narrator.screens(room_of(game)), key=repr)
    assert secret_steps

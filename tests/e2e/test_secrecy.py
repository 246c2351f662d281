"""What reaches a chat must not depend on secrets that its readers do not hold."""

import pytest

from bot.hosting.change import chats_affected
from bot.hosting.room import Person, Room
from bot.mafia import Act, Mode, Option, Touch, role_of
from bot.telegram.mafia.narrator import Narrator
from tests.mafia.random_play import each_scenario, steps, with_other_secrets

pytestmark = [each_scenario, pytest.mark.usefixtures("depot")]

GROUP = -100
narrator = Narrator(str)


def room_of(game):
    people = {player.id: Person(f"P{player.id}", "en") for player in game.players}
    return Room(game, "en", GROUP if game.rules.mode is Mode.GROUP else None, people=people)


def screens(room, only=None):
    return {screen.slot: screen for screen in narrator.screens(room, only)}


@pytest.mark.parametrize("mode", [Mode.GROUP, Mode.PRIVATE])
@pytest.mark.parametrize("seed", range(3))
def test_screens_keep_secrets_and_are_redrawn_wherever_they_change(scenario, seed, mode):
    """The checks share a game, since drawing its screens is nearly all of their cost."""
    secret = {Option.REVEAL: 0, Option.SETUP: "closed"}
    new, partly_redrawn = None, 0
    for before, command, _, game, events in steps(seed, scenario, modes=[mode], computers=False, **secret):
        if game.over or (isinstance(command, Touch) and not events):
            continue
        room = room_of(game)
        old, new = new or screens(room_of(before)), screens(room)
        if mode is Mode.GROUP:
            assert_the_group_sees_the_same_whatever_the_roles(game, new)
        if isinstance(command, Act) and game.phase == before.phase and game.phase.is_night:
            changed = [screen.message for slot, screen in new.items() if screen != old.get(slot)]
            reached = {message.chat_id for message in [*changed, *narrator.tell(room, events)]}
            assert reached <= maker_family_and_prisoner(command, before, game)
        if isinstance(command, Act) and (only := chats_affected(room, before, events)):
            partly_redrawn += 1
            kept = {slot: screen for slot, screen in old.items() if screen.message.chat_id not in only}
            assert kept | screens(room, only) == new
    assert partly_redrawn


def assert_the_group_sees_the_same_whatever_the_roles(game, shown):
    in_group = {slot: screen for slot, screen in shown.items() if screen.message.chat_id == GROUP}
    assert in_group == screens(room_of(with_other_secrets(game)), {GROUP})


def maker_family_and_prisoner(act, before, game):
    own = role_of(game, game[act.player]).faction
    team = {player.id for player in game.living if own.abilities and role_of(game, player).faction is own}
    plans = [*game.plans.items(), *before.plans.items()]
    cells = {player for captor, plan in plans for player in (captor, *plan.targets)}
    return {act.player} | team | (cells if act.choice.ability == "jail" else set())

"""What reaches a chat must not depend on secrets that its readers do not hold."""

import random
from dataclasses import replace

import pytest

from bot.hosting.change import witnesses
from bot.hosting.room import Person, Room
from bot.mafia.commands import Act, Join, Start, Timeout
from bot.mafia.engine import new_game, step
from bot.mafia.offers import choices
from bot.mafia.options import Mode
from bot.mafia.roles import Role, Side
from bot.mafia.state import PhaseKind
from bot.telegram.mafia.narrator import Narrator

GROUP = -100
narrator = Narrator(str)


def states(seed, mode):
    """A random game's states, each with the events that led to it and who acted."""
    chance, now = random.Random(seed), 0
    options = {"SCENARIO": chance.choice(["classic", "town"]), "REVEAL": 0, "SETUP": "closed"}
    game = new_game(chance.randbytes(32), mode, options, now)
    for player in range(1, chance.randint(6, 13)):
        game, _ = step(game, Join(player), now)
    command = Start(1)
    while True:
        before, (game, events) = game, step(game, command, now)
        if game.over:
            return
        yield before, game, events, command
        player = chance.choice(game.living).id
        if (offered := choices(game, player)) and chance.random() < 0.9:
            command = Act(player, chance.choice(offered))
        else:
            now, command = game.phase.deadline, Timeout()


def room_of(game):
    people = {player.id: Person(f"P{player.id}", "en") for player in game.players}
    return Room(game, "en", GROUP if game.mode is Mode.GROUP else None, people=people)


def screens(game, chat_id):
    return [screen for screen in narrator.screens(room_of(game)) if screen.message.chat_id == chat_id]


@pytest.mark.parametrize("seed", range(6))
def test_the_groups_screens_are_the_same_whatever_the_roles(seed):
    for _, game, _, _ in states(seed, Mode.GROUP):
        blank = tuple(
            replace(player, role=Role.CITIZEN, dealt=Role.CITIZEN, findings=()) for player in game.players
        )
        secrets = {"warrants": {}, "answers": game.answers if game.phase.is_day else {}}
        assert screens(game, GROUP) == screens(replace(game, players=blank, **secrets), GROUP)


@pytest.mark.parametrize("mode", [Mode.GROUP, Mode.PRIVATE])
@pytest.mark.parametrize("seed", range(6))
def test_a_night_choice_shows_only_to_its_maker_their_family_and_a_prisoner(seed, mode):
    for before, game, events, command in states(seed, mode):
        if isinstance(command, Act) and game.phase == before.phase and game.phase.kind is PhaseKind.NIGHT:
            old = narrator.screens(room_of(before))
            changed = [screen.message for screen in narrator.screens(room_of(game)) if screen not in old]
            reached = {message.chat_id for message in [*changed, *narrator.tell(room_of(game), events)]}
            family = {player.id for player in game.living if player.spec.side is Side.MAFIA}
            cells = {*game.warrants, *game.warrants.values(), *before.warrants.values()}
            assert reached <= {command.player} | (family if command.player in family else set()) | (
                cells if command.choice.verb == "jail" else set()
            )


@pytest.mark.parametrize("mode", [Mode.GROUP, Mode.PRIVATE])
@pytest.mark.parametrize("seed", range(6))
def test_redrawing_for_a_secrets_witnesses_alone_misses_no_change(seed, mode):
    secret_steps = 0
    for before, game, events, command in states(seed, mode):
        if only := witnesses(game, [(command, events)]):
            secret_steps += 1
            kept = [
                screen for screen in narrator.screens(room_of(before)) if screen.message.chat_id not in only
            ]
            redrawn = [*kept, *narrator.screens(room_of(game), only)]
            assert sorted(redrawn, key=repr) == sorted(narrator.screens(room_of(game)), key=repr)
    assert secret_steps

import pytest

from bot.mafia import Extend, Join, Leave, Mode, SetComputers, SetOption, SetRole
from tests.mafia.scenes import Lobby, refused


def left(lobby):
    deadline = lobby.game.phase.deadline
    return deadline and deadline - lobby.now


@pytest.mark.parametrize("mode", [Mode.GROUP, Mode.PRIVATE])
def test_a_lobby_with_enough_players_starts_after_two_minutes(mode):
    lobby = Lobby(3, mode)
    assert left(lobby) is None
    lobby.do(Join(4))
    lobby.wait(119)
    assert not lobby.game.dealt
    lobby.wait(1)
    assert lobby.kind == "night"


@pytest.mark.parametrize(
    ("waited", "command", "seconds"),
    [
        (60, Join(9), 60),
        (110, Join(9), 30),
        (110, SetOption(1, "REVEAL", 1), 120),
        (110, SetRole(1, "doctor", 1), 120),
        (110, Extend(1), 70),
        (110, SetOption(1, "AUTO-START", 0), None),
        (110, SetRole(1, "mafioso", 2), None),
        (110, Leave(1), None),
        (110, Leave(2), None),
    ],
)
def test_what_moves_the_countdown(waited, command, seconds):
    lobby = Lobby(4)
    lobby.wait(waited)
    lobby.do(command)
    assert left(lobby) == seconds


def test_computer_players_count_and_a_table_has_no_clock():
    lobby = Lobby(1)
    with refused("no_deadline"):
        lobby.do(Extend(1))
    lobby.do(SetComputers(1, 3))
    assert left(lobby) == 120
    assert left(Lobby(6, Mode.TABLE)) is None

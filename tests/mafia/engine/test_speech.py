"""Who may speak, who hears it, and what is deleted in a group."""

from bot.mafia.engine.speech import Channel, channel, should_delete
from bot.mafia.model.commands import SetComputers
from bot.mafia.model.ways import Mode
from tests.mafia.scenes import Lobby, Scene, refused


def test_a_lobby_is_one_room_and_computers_do_not_listen():
    lobby = Lobby(3, Mode.PRIVATE)
    lobby.do(SetComputers(1, 2))
    assert channel(lobby.game, 2) == Channel("lobby", (1, 3))
    with refused("not_playing"):
        channel(lobby.game, 9)


def test_at_night_only_teams_and_the_dead_talk():
    s = Scene("mafioso mafioso mafioso mason mason").night(kill=3).night(kill=6)
    assert channel(s.game, 3) == Channel("dead", (6,))
    s.skip_day()
    assert channel(s.game, 1) == Channel("mafia", (2,))
    with refused("night_silence"):
        channel(s.game, s.mason)


def test_captor_and_prisoner_write_only_to_each_other_and_the_captor_is_unnamed():
    s = Scene("jailor mafioso mafioso")
    s.act(s.jailor, "jail", s.mafioso)
    assert channel(s.game, s.jailor) == Channel("jail", (s.mafioso,), unnamed=True, cell=True)
    assert channel(s.game, s.mafioso) == Channel("jail", (s.jailor,), cell=True)
    assert channel(s.game, s.mafioso2).listeners == ()


def test_during_a_defence_only_the_accused_speaks():
    s = Scene("mafioso", 3).night()
    s.everyone("nominate", 1)
    assert channel(s.game, 1) == Channel("trial", (2, 3, 4))
    assert [should_delete(s.game, sender) for sender in (1, 2, 99)] == [False, True, False]
    with refused("only_accused_speaks"):
        channel(s.game, 2)
    s.expire()
    assert channel(s.game, 2).kind == "trial"


def test_the_dead_and_the_night_are_quiet_in_a_group_unless_allowed():
    def deleted(**options):
        s = Scene("mafioso", **options).night(kill=2)
        by_day = [should_delete(s.game, sender) for sender in (1, 2, 99)]
        s.skip_day()
        return by_day, [should_delete(s.game, sender) for sender in (1, 2, 99)]

    assert deleted() == ([False, True, False], [True, True, False])
    assert deleted(night_talk=1) == ([False, True, False], [False, True, False])
    assert deleted(dead_talk=1) == ([False, False, False], [True, True, False])

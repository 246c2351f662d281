import pytest

from bot.mafia import (
    SCENARIOS,
    Back,
    Closure,
    Departure,
    SetComputers,
    Start,
    Touch,
    Wish,
    events,
    public_view,
    should_delete,
)
from tests.mafia.scenes import Lobby, Scene, refused


def classic(**options):
    return Scene("mafioso doctor", citizens=6, scenario="classic", **options)


def day_without(scene, *absent):
    """All sleep, the others vote for nobody, and the day runs out unless that has ended it."""
    if scene.kind == "night":
        scene.night()
    for player in scene.game.living:
        if player.id not in absent and scene.game.phase.is_day:
            scene.act(player.id, "vote")
    if scene.game.phase.is_day:
        scene.expire()


def marked(scene):
    return [seat.id for seat in public_view(scene.game).seats if seat.absent and seat.alive]


def test_two_missed_votes_running_earn_a_mark_that_only_a_vote_takes_away():
    scene = classic()
    day_without(scene, scene.doctor)
    assert marked(scene) == []
    day_without(scene, scene.doctor)
    assert marked(scene) == [scene.doctor]
    scene.night(kill=scene.citizen, doctor=scene.citizen2)
    assert marked(scene) == [scene.doctor]
    scene.act(scene.doctor, "vote")
    assert marked(scene) == []


def test_a_vote_between_two_missed_ones_starts_the_count_again():
    scene = classic(idle="remove")
    day_without(scene, scene.citizen)
    scene.night(kill=scene.citizen6)
    day_without(scene)
    day_without(scene, scene.citizen)
    assert scene.dead == {scene.citizen6}


def test_the_idle_are_warned_and_then_removed_at_nightfall_and_the_host_passes_on():
    scene = Scene("citizen mafioso", citizens=5, scenario="classic", idle="remove")
    day_without(scene, 1)
    assert (scene.notices(1), scene.notices(3), scene.dead) == (["missed_vote"], [], set())
    day_without(scene, 1)
    assert [(each.player, each.reason) for each in scene.seen(events.Departed)] == [(1, Departure.IDLE)]
    assert (scene.kind, scene.game.host, scene.game[1].gone) == ("night", 2, True)


def test_removing_the_last_mafioso_ends_the_game():
    scene = classic(idle="remove")
    day_without(scene, scene.mafioso)
    day_without(scene, scene.mafioso)
    assert scene.winner == "town"


@pytest.mark.parametrize("idle", ["remove", "computer"])
def test_nobody_wins_a_game_that_everyone_has_walked_away_from(idle):
    scene = classic(idle=idle)
    for _ in range(4):
        scene.expire()
    assert (scene.winner, scene.game.closure) == (None, Closure.ABANDONED)


def test_a_day_that_a_majority_skips_at_once_is_not_missed():
    scene = Scene("mafioso", citizens=6, idle="remove")
    for _ in range(2):
        scene.night()
        scene.skip_day()
    assert scene.kind == "night"
    assert scene.dead == set()


def test_a_computer_player_has_the_seat_until_its_person_is_back():
    scene = classic(idle="computer")
    day_without(scene, scene.mafioso)
    day_without(scene, scene.mafioso)
    scene.expire()
    assert len(scene.dead) == 1, "it has killed"
    scene.wait(30)
    assert scene.mafioso in scene.game.answers
    assert marked(scene) == [scene.mafioso]

    assert scene.do(Back(scene.mafioso)) == [events.CameBack(scene.mafioso)]
    assert marked(scene) == []
    day_without(scene)
    scene.wait(30)
    assert (scene.kind, scene.game.answers) == ("night", {})


@pytest.mark.parametrize(("talk", "at_night"), [(0, True), (1, False)])
def test_outsiders_can_be_kept_quiet_but_only_at_night(talk, at_night):
    scene = classic(outsider_talk=talk)
    assert should_delete(scene.game, 99) is at_night
    assert not should_delete(scene.night().game, 99)


@pytest.mark.parametrize(("whose", "victim", "lynched"), [("night", 1, 0), ("all", 1, 1), ("none", 0, 0)])
def test_who_has_last_words(whose, victim, lynched):
    scene = classic(last_words=whose).night(kill=3)
    assert public_view(scene.game)[3].may_wish == victim
    scene.lynch(4)
    assert [public_view(scene.game)[player].may_wish for player in (3, 4)] == [False, lynched]


def test_the_lynched_have_until_the_next_dusk_and_one_go():
    scene = classic(last_words="all")
    scene.lynch(3)
    scene.lynch(4)
    with refused("no_wish"):
        scene.do(Wish(3))
    scene.night().do(Wish(4))
    with refused("no_wish"):
        scene.do(Wish(4))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_in_every_scenario_a_computer_player_takes_over_from_someone_who_never_votes(scenario):
    def takes_over(number):
        lobby = Lobby(1, number=number, scenario=scenario, idle="computer", auto_start=0, level="basic")
        lobby.do(SetComputers(1, 9))
        lobby.do(Start(1))
        while not lobby.game.over and lobby.game[1].alive:
            lobby.do(Touch())
            lobby.wait(30)
        return lobby.game[1].stand_in and any(event.player == 1 for event in lobby.seen(events.Chose))

    assert any(map(takes_over, range(12)))

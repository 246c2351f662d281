import pytest

from bot.mafia import SCENARIOS, Crowd, SetComputers, Start, Voting, events, public_view
from tests.mafia.scenes import Lobby, Scene


def seen_by_a_bystander(voting, voters, secret):
    """These vote against seat 1 in this order, in every vote of the day."""
    scene = Scene(
        "citizen citizen mafioso", citizens=5, scenario="classic", voting=voting, secret_vote=secret
    )
    scene.night()
    views = []
    while scene.game.phase.is_day:
        serial, ballot = scene.game.phase.serial, public_view(scene.game).ballots[0].ability
        for voter in voters:
            if scene.game.phase.serial == serial and ballot.id != "rest":
                scene.act(voter, ballot.id, 1 if ballot.targets else None)
                views.append(public_view(scene.game))
        if scene.game.phase.serial == serial:
            scene.expire()
    assert scene.dead == {1}
    return [*views, public_view(scene.game)], scene.heard_by(2)


@pytest.mark.parametrize("voting", Voting)
@pytest.mark.parametrize("secret", [0, 1])
def test_only_an_open_vote_shows_who_voted(voting, secret):
    one, other = (seen_by_a_bystander(voting, voters, secret) for voters in ([3, 4, 5], [8, 7, 6]))
    assert (one[0] == other[0]) == (one[1] == other[1]) == secret
    assert one[0][0].tally[0].votes == 1
    assert one[0][0].votes_missing == 7 * secret


@pytest.mark.parametrize("voting", Voting)
def test_computer_players_lynch_by_secret_vote(voting):
    lobby = Lobby(1, voting=voting, secret_vote=1, auto_start=0)
    lobby.do(SetComputers(1, 8))
    lobby.do(Start(1))
    lobby.wait(1500)
    assert lobby.game.judgements


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
def test_no_scenario_names_a_secret_voter_in_its_news(scenario):
    lobby = Lobby(1, scenario=scenario.id, secret_vote=1, auto_start=0, level="basic")
    lobby.do(SetComputers(1, 9))
    lobby.do(Start(1))
    lobby.wait(1500)
    public = [event for event in lobby.events if event.audience is Crowd.EVERYONE]
    counts = [count for event in public for count in getattr(event, "tally", ())]
    assert lobby.seen(events.Dusk)
    assert any(count.voters for count in counts) <= (not lobby.game.rules["SECRET-VOTE"])

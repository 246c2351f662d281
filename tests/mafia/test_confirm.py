"""VOTING confirm: a vote picks a candidate, and the others confirm or refuse."""

import pytest

from bot.mafia import Mode, Reason
from bot.mafia.model.events import Announced, DayEnd, Dusk, TieBroken
from tests.mafia.scenes import Scene, refused


def day(scenario="classic", **options):
    return Scene(
        "mafioso", citizens=6 if scenario == "classic" else 9, scenario=scenario, voting="confirm", **options
    ).night()


def vote(scene, *targets):
    for voter, target in enumerate(targets, 1):
        scene.act(voter, "vote", target)


@pytest.mark.parametrize("scenario", ["classic", "town", "grand"])
@pytest.mark.parametrize(("yes", "no", "hanged"), [(2, 1, True), (1, 0, True), (2, 2, False), (0, 0, False)])
def test_a_hanging_takes_more_yes_than_no(scenario, yes, no, hanged):
    scene = day(scenario)
    vote(scene, 7)
    scene.expire()
    assert (scene.kind, scene.game.phase.subject, scene.dead) == ("confirmation", 7, set())
    assert scene.game.phase.deadline == scene.now + 30
    for voter, answer in enumerate(["confirm"] * yes + ["refuse"] * no, 1):
        scene.act(voter, answer)
    scene.expire()
    assert (scene.kind, scene.dead) == ("night", {7} if hanged else set())
    first_vote, *news = scene.seen(Announced)
    assert [(count.choice.player, count.voters) for count in first_vote.tally] == [(7, (1,))]
    assert [event.news for event in news] == ([] if hanged else ["spared"])


def test_the_candidate_has_no_say_and_the_last_answer_ends_the_day():
    scene = day()
    vote(scene, 7, 7, 7, 7, 7, 7, 1)
    with refused(Reason.ON_TRIAL):
        scene.act(7, "refuse")
    scene.everyone("confirm")
    assert (scene.kind, scene.dead) == ("night", {7})


def test_a_secret_vote_shows_only_the_counts_of_both_rounds():
    scene = day(secret_vote=1)
    vote(scene, 7, 7, 7, 7, 7, 7, 1)
    scene.everyone("confirm")
    tallies = [event.tally for event in (*scene.seen(Announced), *scene.seen(Dusk))]
    assert [[(count.votes, count.voters) for count in tally] for tally in tallies] == [
        [(6, ()), (1, ())],
        [(6, ())],
    ]


@pytest.mark.parametrize("targets", [(), (6, 7), (7, None), (7, None, None)])
def test_a_tie_or_more_votes_for_nobody_gives_no_candidate(targets):
    scene = day()
    vote(scene, *targets)
    scene.expire()
    assert (scene.kind, scene.dead, scene.seen(TieBroken)) == ("night", set(), [])
    assert scene.seen(Dusk)[0].how is DayEnd.NOBODY


@pytest.mark.parametrize(("ruling", "dead"), [("confirm", {7}), ("refuse", set())])
def test_a_moderator_records_both_votes(ruling, dead):
    scene = day(mode=Mode.TABLE)
    scene.decide("vote", 7)
    scene.decide(ruling)
    assert (scene.kind, scene.dead) == ("night", dead)

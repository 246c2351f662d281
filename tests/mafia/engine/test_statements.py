"""The public record of statements and votes: who may add to it, and how it is bounded."""

import pytest

from bot.mafia import Ground, Said, Saying, public_view
from bot.mafia.engine.statements import KEPT_OF_EACH, STATEMENTS_A_DAY
from tests.mafia.scenes import refused
from tests.players.minds import Table


@pytest.fixture
def day():
    table = Table()
    return table.night(kill=table.citizen5)


def test_a_statement_is_public_and_need_not_be_true(day):
    (said,) = day.say(day.mafioso, "claim", role="doctor")
    assert said in day.heard_by(day.citizen)
    assert public_view(day.game).statements == (said.statement,)


def test_what_cannot_be_said(day):
    day.say(day.citizen, "accuse", day.doctor)
    for reason, speaker, saying, target in [
        ("already_said", day.citizen, "accuse", day.doctor),
        ("dead", day.citizen5, "accuse", day.doctor),
        ("not_playing", 99, "accuse", day.doctor),
        ("not_yourself", day.citizen, "vouch", day.citizen),
        ("no_such_player", day.citizen, "ask", None),
        ("target_dead", day.citizen, "accuse", day.citizen5),
        ("not_in_scenario", day.citizen, "claim", None),
        ("wrong_phase", day.mafioso, "propose", day.doctor),
    ]:
        with refused(reason):
            day.say(speaker, saying, target)


def test_at_night_only_a_team_talks_and_nothing_of_it_is_kept():
    table = Table()
    with refused("night_silence"):
        table.say(table.mafioso, "accuse", table.doctor)
    table.say(table.mafioso, "propose", table.doctor)
    hearers = {
        each.id for each in table.game.players if any(isinstance(e, Said) for e in table.heard_by(each.id))
    }
    assert (hearers, table.game.statements) == ({table.mafioso, table.mafioso2}, ())


def test_the_record_is_bounded_and_no_claim_can_be_talked_off_it():
    table = Table(citizens=12)
    table.night(kill=table.citizen12)
    table.report(table.mafioso, "accuse", table.doctor)
    for victim in (table.citizen11, table.citizen10, table.citizen9):
        table.night(kill=victim)
        for target in range(2, 2 + STATEMENTS_A_DAY):
            table.say(table.mafioso, "vouch", target)
        with refused("said_enough"):
            table.say(table.mafioso, "ask", table.doctor)
    claim, report, *rest = table.game.statements
    assert (claim.saying, report.ground, len(rest)) == (Saying.CLAIM, Ground.FINDING, KEPT_OF_EACH - 2)


@pytest.mark.parametrize("secret", [0, 1])
def test_only_open_votes_that_stand_are_kept(secret):
    table = Table(secret_vote=secret)
    table.night(kill=table.citizen5)
    table.act(table.citizen, "vote", table.doctor)
    table.act(table.citizen, "vote", table.mafioso)
    kept = [(vote.voter, vote.target, vote.against) for vote in table.game.votes]
    assert kept == ([] if secret else [(table.citizen, table.mafioso, True)])

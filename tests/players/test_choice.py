"""What an expert does with what it believes."""

import pytest

from tests.players.minds import Table

each_deal = pytest.mark.parametrize("number", range(5))


@each_deal
def test_a_detective_votes_on_its_finding_and_checks_nobody_twice(number):
    table = Table(number=number)
    table.night(kill=table.citizen5, detective=table.mafioso)
    assert table.choices(table.detective) == [("vote", table.mafioso)]
    table.lynch(table.citizen)
    assert table.choices(table.detective) != [("check", table.mafioso)]


def test_most_of_the_town_follow_a_report_and_few_a_bare_first_vote():
    votes = []
    for number in range(30):
        table = Table(number=number)
        table.night(kill=table.citizen5)
        table.act(table.citizen, "vote", table.doctor)
        table.report(table.detective, "accuse", table.mafioso)
        votes += table.choices(table.citizen2)
    assert votes.count(("vote", table.mafioso)) > 20
    assert votes.count(("vote", table.doctor)) < 4


@each_deal
def test_the_mafia_kill_a_claimed_doctor_and_follow_a_person_in_their_team(number):
    table = Table(number=number)
    table.night(kill=table.citizen5)
    table.say(table.doctor, "claim", role="doctor")
    table.skip_day()
    assert table.choices(table.mafioso) == [("kill", table.doctor)]
    table.act(table.mafioso2, "kill", table.citizen)
    assert table.choices(table.mafioso) == [("kill", table.citizen)]


@each_deal
def test_a_vigilante_shoots_only_on_evidence(number):
    table = Table("mafioso mafioso detective vigilante", scenario="town", number=number)
    assert table.choices(table.vigilante) == [("shoot",)]
    table.night(kill=table.citizen5)
    table.report(table.detective, "accuse", table.mafioso)
    table.skip_day()
    assert table.choices(table.vigilante) == [("shoot", table.mafioso)]


def test_the_mafia_sometimes_give_up_a_partner_but_never_when_one_vote_would_win():
    def votes_for_partner(number, citizens):
        table = Table(number=number, citizens=citizens)
        table.night(kill=table.citizen)
        table.report(table.detective, "accuse", table.mafioso)
        table.act(table.detective, "vote", table.mafioso)
        return table.choices(table.mafioso2) == [("vote", table.mafioso)]

    assert {votes_for_partner(number, citizens=5) for number in range(20)} == {True, False}
    assert not any(votes_for_partner(number, citizens=2) for number in range(20))


@each_deal
def test_whoever_picked_a_candidate_confirms_the_hanging(number):
    table = Table(voting="confirm", number=number)
    table.night(kill=table.citizen5)
    table.act(table.citizen, "vote")
    table.everyone("vote", table.citizen)
    (verdict,) = table.choices(table.doctor)
    assert table.mind(table.doctor).public.scenario.ability[verdict[0]].purpose.name == "CONVICT"


@each_deal
def test_nobody_votes_out_a_doctor_whom_nobody_contests(number):
    table = Table(number=number)
    table.night(kill=table.citizen5)
    for voter in (table.citizen, table.citizen2, table.mafioso):
        table.act(voter, "vote", table.doctor)
    table.say(table.doctor, "claim", role="doctor")
    assert table.choices(table.citizen3, look=4) != [("vote", table.doctor)]


@each_deal
def test_a_bluffer_never_votes_against_a_player_whom_it_has_cleared(number):
    table = Table(number=number)
    table.night(kill=table.citizen5)
    table.report(table.mafioso, "vouch", table.citizen)
    for voter in (table.citizen2, table.citizen3, table.mafioso2):
        table.act(voter, "vote", table.citizen)
    assert table.choices(table.mafioso, look=4) != [("vote", table.citizen)]

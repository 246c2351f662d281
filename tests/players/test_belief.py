"""What an expert concludes from hard facts and from what is said."""

from itertools import combinations

import pytest

from tests.players.minds import Table


@pytest.fixture
def day():
    table = Table()
    return table.night(kill=table.citizen5)


def test_hard_facts_give_the_share_of_the_teams_that_they_allow():
    table = Table(reveal=1, citizens=7)
    table.night(kill=table.citizen7, detective=table.citizen)
    table.lynch(table.citizen6)
    table.game.votes = ()
    table.night(kill=table.citizen5, detective=table.mafioso)
    innocent = {table.detective, table.citizen, table.citizen5, table.citizen6, table.citizen7}
    teams = [
        team for team in combinations(range(1, 12), 2) if table.mafioso in team and innocent.isdisjoint(team)
    ]
    shares = {seat: sum(seat in team for team in teams) / len(teams) for seat in range(1, 12)}
    assert table.chances(table.detective) == pytest.approx(shares, abs=0.01)


def test_a_victim_of_the_night_is_cleared_even_with_no_role_shown(day):
    chances = day.chances(day.citizen)
    assert chances[day.citizen5] < 0.01
    assert chances[day.doctor] == pytest.approx(2 / 7, abs=0.01)


def test_a_report_moves_everyone_and_convicts_its_maker_for_the_one_it_wrongs(day):
    day.report(day.mafioso, "accuse", day.citizen)
    assert day.chances(day.citizen2)[day.citizen] > 0.55
    assert day.chances(day.citizen)[day.mafioso] > 0.75
    assert day.chances(day.detective)[day.mafioso] > 0.9


def test_of_two_who_claim_one_role_one_is_lying(day):
    for claimant in (day.mafioso, day.detective):
        day.say(claimant, "claim", role="detective")
    chances = day.chances(day.citizen)
    assert chances[day.mafioso] == pytest.approx(chances[day.detective])
    assert chances[day.mafioso] + chances[day.detective] > 0.95


def test_a_report_that_proves_false_is_remembered():
    table = Table(reveal=1)
    table.night(kill=table.citizen5)
    table.report(table.mafioso, "accuse", table.citizen)
    table.lynch(table.citizen)
    table.night(kill=table.citizen4)
    assert table.chances(table.doctor)[table.mafioso] > 0.75


def test_a_changed_claim_counts_against_its_maker(day):
    day.say(day.citizen, "claim", role="doctor")
    day.say(day.citizen2, "claim", role="doctor")
    day.say(day.citizen2, "claim", role="detective")
    chances = day.chances(day.citizen3)
    assert chances[day.citizen2] > 2 * chances[day.citizen]


def test_an_accusation_counts_and_repeating_it_or_voting_on_it_adds_nothing(day):
    before = day.chances(day.doctor)
    day.say(day.citizen, "accuse", day.mafioso)
    once = day.chances(day.doctor)
    day.act(day.citizen, "vote", day.mafioso)
    day.game.statements *= 3
    assert once != before
    assert day.chances(day.doctor) == once


def test_sparing_a_player_who_turns_out_hostile_looks_bad():
    table = Table(scenario="town", citizens=6)
    table.night(kill=table.citizen6)
    table.accuse(table.mafioso)
    table.act(table.citizen, "innocent")
    for voter in table.game.living:
        if voter.id not in (table.citizen, table.mafioso):
            table.act(voter.id, "guilty")
    chances = table.chances(table.doctor)
    assert chances[table.mafioso] == 1
    assert chances[table.citizen] > chances[table.citizen2]


def test_a_clean_check_is_worth_less_where_a_hostile_role_looks_innocent():
    def after_a_clean_check(roles):
        table = Table(roles, scenario="town")
        return table.night(kill=table.citizen5, detective=table.citizen).chances(table.detective)[
            table.citizen
        ]

    assert after_a_clean_check("godfather mafioso detective") > 5 * after_a_clean_check(
        "mafioso mafioso detective"
    )

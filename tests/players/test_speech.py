"""What an expert says, and when."""

import pytest

from tests.players.minds import Table


def test_a_detective_with_a_guilty_result_says_so_and_with_one_clean_result_stays_hidden():
    table = Table()
    table.night(kill=table.citizen5, detective=table.mafioso)
    assert table.speech(table.detective) == [("claim", "detective"), ("accuse", table.mafioso, "finding")]
    table = Table()
    table.night(kill=table.citizen5, detective=table.citizen)
    assert ("claim", "detective") not in table.speech(table.detective)


def test_a_murdered_detective_leaves_its_finding_as_last_words():
    table = Table()
    table.night(kill=table.detective, detective=table.mafioso)
    assert table.speech(table.detective) == [("claim", "detective"), ("accuse", table.mafioso, "finding")]


def test_the_true_holder_contests_a_claim():
    table = Table()
    table.night(kill=table.citizen5)
    table.say(table.mafioso, "claim", role="detective")
    assert table.speech(table.detective)[0] == ("claim", "detective")


def test_an_exposed_mafioso_denies_it_and_sometimes_counter_claims():
    claims = set()
    for number in range(12):
        table = Table(number=number)
        table.night(kill=table.citizen5)
        table.report(table.detective, "accuse", table.mafioso)
        said = table.speech(table.mafioso)
        assert ("accuse", table.detective) in [each[:2] for each in said]
        claims.add(("claim", "detective") in said)
    assert claims == {True, False}


@pytest.mark.parametrize("role", ["citizen", "doctor", "mafioso"])
@pytest.mark.parametrize("number", range(3))
def test_a_question_is_answered_with_a_suspect_and_an_accusation_with_a_defence(role, number):
    table = Table(number=number)
    table.night(kill=table.citizen5)
    asked = getattr(table, role)
    table.say(table.citizen2, "ask", asked)
    first, *_, last = table.speech(asked, look=4)
    assert (first[0] in ("claim", "demur"), last[0] in ("accuse", "vouch")) == (True, True)
    table.say(table.citizen3, "accuse", table.citizen4)
    assert ("defend", table.citizen3) in table.speech(table.citizen4, look=4)


def test_a_reason_rests_on_the_record():
    table = Table(scenario="town", citizens=6)
    table.night(kill=table.citizen6)
    table.say(table.citizen, "vouch", table.mafioso)
    table.accuse(table.mafioso)
    table.act(table.citizen, "innocent")
    table.game.votes = table.game.votes[-1:]
    table.act(table.doctor, "guilty")
    table.act(table.detective, "guilty")
    table.expire()
    table.night(kill=table.citizen5)
    table.say(table.citizen2, "accuse", table.citizen)
    assert table.speech(table.doctor) == [("accuse", table.citizen, "shielded", table.mafioso)]

"""The grand town and Families, played by buttons in a group, through private chats and at a table."""

import pytest

from tests.support.moderator import Moderator, woken
from tests.support.players import NAMES, Party, edit_roles

each_way_on_phones = pytest.mark.parametrize("in_group", [True, False], ids=["group", "private"])


async def playing(stage, roles, *options, in_group=True):
    options = [*options, "VOTING open"]
    if in_group:
        party = await Party.in_group(stage, 10, options=options)
    else:
        party = await Party.in_private(stage, 10, *(f"/opt {option}" for option in options))
    await stage.press(party.host, "Roles", party.group)
    for wanted in (["mason"], roles.split()):  # the first edit turns the mix into a list
        edit_roles(party.host, party.board, wanted)
        await stage.settle()
    await party.say(party.host, "/start")
    return party


def private_text(person):
    return "\n".join(message.text for message in person.received())


async def pick(stage, person, *labels):
    for label in labels:
        await stage.press(person, label)


async def rest_sleep(party, *awake):
    for person in party.living:
        if person not in awake:
            party.tap(person, "sleep")
    await party.stage.settle()


async def vote_out(party, victim):
    for person in party.living:
        party.tap(person, "vote", None if person is victim else victim, party.group)
    await party.stage.settle()


@each_way_on_phones
async def test_a_hunter_a_judge_a_demagogue_and_a_coroner(stage, in_group):
    roles = "mafioso godfather hunter judge demagogue coroner oracle"
    party = await playing(stage, roles, "SCENARIO grand", in_group=in_group)
    mafioso, godfather, hunter, judge, demagogue, coroner, oracle = map(party.the, roles.split())
    citizen = party.citizens[0]

    await pick(stage, demagogue, "Stir up the crowd")
    party.dead = [demagogue]  # so that the night's helper leaves that choice alone
    await party.night(hunter, {oracle: ("mark", godfather)})
    assert "Today may have two lynches" in party.transcript
    assert "take one player with you" in private_text(hunter)
    await stage.press(hunter, oracle.name, party.group)
    party.dead = [hunter, oracle]
    assert f"shows the role of {godfather.name}: 🎩 Godfather" in party.transcript

    await vote_out(party, mafioso)
    assert f"{mafioso.name} is about to be lynched" in party.board.text
    await stage.wait(15)
    party.dead.append(mafioso)
    assert "The crowd will not go home" in party.transcript
    await vote_out(party, citizen)
    await pick(stage, judge, "Cancel the lynch")
    await stage.confirm(judge)
    assert f"{judge.name} is the Judge, and cancels the lynch" in party.transcript

    await party.night(acts={coroner: ("examine", oracle)})
    assert "had this role: 👁 Oracle. The killer's role: 🏹 Hunter" in private_text(coroner)
    await vote_out(party, godfather)
    assert "Town wins" in party.transcript


@each_way_on_phones
async def test_a_medium_and_the_dead_talk_at_night_and_the_medium_is_not_named(stage, in_group):
    party = await playing(stage, "mafioso medium", "SCENARIO grand", in_group=in_group)
    medium, (victim, other, *_) = party.the("medium"), party.citizens
    await party.kill(victim)
    await party.lynch(other)
    assert "Tonight you hear the dead" in private_text(medium)

    await party.whisper(medium, "Who did it?")
    await party.whisper(other, "Ask the tall one.")
    assert "🕯 The Medium: Who did it?" in private_text(victim)
    assert [person for person in party.living if "the tall one" in private_text(person)] == [medium]


@each_way_on_phones
async def test_the_mafia_and_a_coven_keep_their_plans_apart_and_destroy_each_other(stage, in_group):
    roles = "mafioso coven_leader poisoner"
    party = await playing(stage, roles, "SCENARIO families", "SECOND-TEAM coven", in_group=in_group)
    mafioso, leader, poisoner = map(party.the, roles.split())
    assert "goes to the rest of your team" in private_text(poisoner)
    await party.whisper(leader, "Let us try the quiet one.")
    assert [person for person in party.people if "(coven): Let us" in private_text(person)] == [poisoner]

    for witch in (leader, poisoner):
        party.tap(witch, "poison", mafioso)
    party.tap(mafioso, "kill", party.citizens[0])
    await pick(stage, leader, mafioso.name, poisoner.name)
    await rest_sleep(party, leader, poisoner, mafioso)
    assert "You have been poisoned" in private_text(mafioso)
    party.dead = [poisoner]

    await party.lynch(leader)
    await party.night()
    assert "Town wins" in party.transcript
    assert f"{mafioso.name}: died of poison" in party.transcript


async def test_a_table_wakes_two_families_and_a_fool_and_records_a_pardon_and_a_last_shot(stage):
    roles = "mafioso rival detective fool judge hunter veteran".split()  # noqa: SIM905
    table = await Moderator.with_names(stage, NAMES[:10], "SCENARIO families", "VOTING open")
    for wanted in (["mason"], roles):
        await table.choose_roles(wanted)
    await table.deal()
    mafioso, rival, hunter = map(table.the, ("mafioso", "rival", "hunter"))
    assert (len(table.all("detective")), table.all("fool")) == (2, [])

    pages = await table.night("Go on alert")
    assert woken(pages) == ["Mafia", "Rival family", "Veteran", "Detective", "Detective"]
    await table.tap("table.button.dawn", hunter)
    await table.tap("table.button.more", "table.use.pardon")
    assert "is the Judge, and cancels the lynch" in table.text

    await table.to_day(hunter, mafioso, "mafia.choice.sleep")
    await table.tap(rival, "table.button.finish")
    assert "Town wins" in table.history

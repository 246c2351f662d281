"""Roles that are only declared, in `tests/mafia/added`, can be played by buttons in every way to play."""

import pytest

from tests.support.moderator import Moderator
from tests.support.players import Party

pytestmark = pytest.mark.usefixtures("depot")


def prompt(person):
    return next(
        message
        for message in reversed(person.received())
        if any(":do:" in each.data for each in message.buttons)
    )


def assert_the_ending_tells_it(text, driver, reviver, mafioso, aimed, reached):
    assert f"{driver} swaps: {aimed}, {reached}" in text
    assert f"{mafioso} attacks for the mafia: {aimed} → {reached}" in text
    assert f"{reviver} brings back: {reached}" in text
    assert "Town wins" in text


@pytest.mark.parametrize("in_group", [True, False], ids=["group", "private"])
async def test_a_bus_driver_and_a_reviver_on_phones(stage, in_group):
    if in_group:
        party = await Party.playing(stage, 7, options=["SCENARIO depot"])
    else:
        party = await Party.in_private(stage, 7, "/opt SCENARIO depot", "/start")
    driver, reviver, detective, mafioso = map(party.the, ("bus_driver", "reviver", "detective", "mafioso"))
    aimed, reached, other = party.citizens

    await stage.press(driver, other.name, prompt(driver))
    await stage.press(driver, "↩️ Pick again", prompt(driver))
    await stage.press(driver, aimed.name, prompt(driver))
    assert f"So far: {aimed.name}." in prompt(driver).text
    assert aimed.name not in prompt(driver).labels
    await stage.restart()
    await stage.press(driver, reached.name, prompt(driver))
    assert f"Your choice: {aimed.name}, {reached.name}" in prompt(driver).text
    party.dead.append(driver)  # so that the night's helper leaves the driver's choice alone
    await party.night(aimed, {detective: ("check", aimed)})
    party.dead = [reached]
    assert f"{reached.name} was killed" in party.transcript
    assert f"{aimed.name} is not suspicious" in await party.whisper(detective, "/mafia role")

    for person in party.living:
        party.tap(person, "vote", chat=party.group)
    await stage.settle()
    assert prompt(reviver).labels == [reached.name, "Nobody", "Sleep"]
    await party.night(acts={reviver: ("revive", reached)})
    assert f"{reached.name} is back among the living" in party.transcript

    party.dead = []
    await party.lynch(mafioso)
    assert_the_ending_tells_it(
        party.transcript, *(each.name for each in (driver, reviver, mafioso, aimed, reached))
    )


async def test_a_bus_driver_and_a_reviver_at_a_table(stage):
    table = await Moderator.at_nightfall(stage, 7, "SCENARIO depot")
    driver, reviver, mafioso = map(table.the, ("bus_driver", "reviver", "mafioso"))
    aimed, reached, _ = table.all("citizen")
    await table.to_day()
    await table.tap("mafia.choice.skip")

    pages = await table.night(aimed, aimed, reached, aimed)
    assert any("Bus Driver, open your eyes.\nWhich two do you swap tonight?" in page for page in pages)
    assert f"{aimed} is not suspicious" in pages[-1]
    await table.tap("table.button.dawn")
    assert f"{reached} was killed" in table.text

    await table.tap("mafia.choice.skip")
    await table.to_day(None, None, reached)
    assert f"{reached} is back among the living" in table.text
    await table.tap(mafioso, "table.button.finish")
    assert_the_ending_tells_it(table.history, driver, reviver, mafioso, aimed, reached)


async def test_one_of_two_abilities_a_named_role_and_a_pushed_phase_by_buttons(stage):
    party = await Party.in_group(stage, 7, options=["SCENARIO depot"])
    await party.start_with("assassin", "hunter")
    assassin, hunter = party.the("assassin"), party.the("hunter")
    for label in ("Guess", hunter.name, "Hunter"):
        await stage.press(assassin, label)
    assert f"Your choice: Guess: {hunter.name}, Hunter" in assassin.last().text
    await party.night(acts={assassin: ("kill",)})
    assert f"{hunter.name} is the Hunter, and has one last shot" in party.board.text
    await stage.press(hunter, assassin.name, party.board)
    assert "Town wins" in party.transcript

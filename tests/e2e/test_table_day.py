"""The moderator's day: turns, the countdown, challenges, fouls, the count of hands, and real cards."""

import pytest

from tests.support.moderator import Moderator
from tests.support.players import NAMES

UNDO = "table.button.undo"


@pytest.fixture
async def table(stage):
    """On the first morning of a classic game. Ann is the mafioso."""
    moderator = await Moderator.with_names(stage, NAMES[:6])
    await moderator.deal_by_hand(mafioso="Ann", doctor="Bob", detective="Cyd")
    await moderator.to_day()
    return moderator


def seconds_left(table):
    return int(table.screen.html.partition('unix="')[2].partition('"')[0]) - int(table.stage.clock.now())


async def test_the_countdown_pauses_and_rings_with_a_new_message_even_after_a_restart(stage, table):
    await table.tap("table.button.speeches")
    assert table.to_say == ["Ann, the floor is yours: 60 seconds."]
    assert seconds_left(table) == 60
    await stage.wait(19)
    await table.tap("table.button.pause")
    await stage.wait(600)
    assert "Paused at 0:40" in table.text
    await table.tap("+15 s", "table.button.resume")
    assert seconds_left(table) == 55
    running = table.screen
    await stage.restart(after=54)
    assert table.screen is running
    await stage.wait(1)
    assert table.screen is not running
    assert table.text.startswith("🔔 Time is up, Ann.")
    await table.tap("Next: Bob")
    assert "🔔" not in table.text
    assert seconds_left(table) == 60


async def test_the_bell_shows_no_secret_in_its_notification(stage, table):
    await table.tap("table.button.talk", "More", "Who is who")
    await stage.wait(180)
    assert table.text.startswith("🔔 Time is up.")
    assert "Mafioso" not in table.history


async def test_undo_returns_to_a_speaker_with_the_time_that_was_left(stage, table):
    await table.tap("table.button.speeches")
    await stage.wait(14)
    await table.tap("Next: Bob", UNDO)
    assert "Speaking: 1. Ann\n⏸ Paused at 0:45" in table.text


async def test_a_speech_grants_one_challenge_and_a_player_receives_one_a_day(table):
    await table.tap("table.button.speeches", "table.button.challenge", "Dee")
    assert not table.offers("table.button.challenge")
    await table.tap("Challenge: Dee")
    assert table.to_say == ["Dee, a challenge from Ann: 30 seconds."]
    assert not table.offers("table.button.challenge")
    await table.tap("Next: Bob", "table.button.challenge")
    assert table.screen.labels == ["Ann", "Cyd", "Eli", "Fay", "Back"]
    await table.tap("Back", "table.button.end_round", "Skip the day")
    await table.to_day()
    await table.tap("table.button.speeches", "table.button.challenge")
    assert "does Bob grant" in table.text
    assert "Dee" in table.screen.labels


async def test_a_third_foul_costs_one_speech_and_a_fourth_the_seat(table):
    await table.tap("table.button.speeches")
    for _ in range(3):
        await table.foul("Bob")
    assert "You lose your next speech" in table.to_say[0]
    await table.tap("Next: Bob")
    assert table.to_say == ["Bob loses this speech to fouls."]
    await table.tap("table.button.end_round", "table.button.speeches", "Next: Bob")
    assert table.to_say == ["Bob, the floor is yours: 60 seconds."]
    await table.foul("Bob")
    await table.tap("table.yes.expulsion")
    assert "Bob has been removed" in table.to_say[0]
    assert "Speaking: 3. Cyd" in table.text


async def test_the_counter_offers_only_the_votes_that_are_left_and_can_be_corrected(table):
    await table.tap("table.button.count")
    assert table.to_say == ["Hands up: who votes against Ann?"]
    await table.tap("2")
    assert [label for label in table.screen.labels if label.isdecimal()] == list("01234")
    await table.tap("4", "Bob: 4", "1", "Ann: 2", "5", "table.button.counted")
    assert "Ann is lynched" in table.text
    assert "That decides the game" in table.text


async def test_the_counter_knows_the_threshold_and_a_double_vote(stage):
    table = await Moderator.with_names(stage, NAMES[:7], "SCENARIO town")
    await table.choose_roles(("mafioso", "mayor"))
    await table.deal_by_hand(mafioso="Ann", mayor="Bob")
    await table.to_day()
    await table.tap("More", "table.use.reveal", "table.button.count")
    assert "Votes needed: 3 of 8.\n🤫 Votes that count twice: Bob" in table.text
    await table.tap("2", "0", "3")
    assert "Ann: 2\n❗️ Cyd: 3, enough" in table.text
    await table.count()
    await table.tap("table.button.defence")
    assert table.to_say == ["Cyd, your defence: 30 seconds."]
    await table.tap("Next", "table.button.count")
    await table.count(4, 3)
    assert "Cyd is lynched" in table.text


async def test_real_cards_can_be_corrected_until_and_after_the_game_begins(stage):
    table = await Moderator.with_names(stage, NAMES[:5])
    await table.tap(
        "table.button.by_hand", "Eli", UNDO, "Dee", "Cyd", "table.button.hand_begin", UNDO, UNDO, "Ann"
    )
    assert "1. Ann · 🕴 Mafioso" in table.text
    assert "4. Dee · 💉 Doctor" in table.text
    await table.say("Fay")
    assert table.offers("table.button.deal")


async def test_entered_cards_are_dropped_when_a_typed_option_takes_them_out_of_the_setup(stage):
    table = await Moderator.with_names(stage, NAMES[:5], "SCENARIO town")
    await table.choose_roles(("mafioso", "mayor"))
    await table.tap("table.button.by_hand", "Ann")
    await table.say("/opt SCENARIO classic")
    assert "Deal these cards" in table.text


async def test_what_the_roller_adds_to_real_cards_is_shown_as_night_falls(stage):
    table = await Moderator.with_names(stage, NAMES[:6], "SCENARIO town")
    await table.choose_roles(("mafioso", "executioner"))
    await table.deal_by_hand(mafioso="Ann", executioner="Bob")
    await table.tap("Bob")
    assert "Your target" in table.text


async def test_a_scenario_is_picked_by_buttons_and_one_that_does_not_fit_offers_another(stage):
    table = await Moderator.with_names(stage, NAMES[:6])
    await table.tap(table.t.plain("lobby.button.scenario"))
    await table.tap(
        next(label for label in table.screen.labels if "Godfather" in label), "table.button.by_hand"
    )
    assert "7" in table.text
    await table.tap(next(label for label in table.screen.labels if "Classic" in label), "table.button.deal")
    assert "Next to take the phone: Ann" in table.text


async def test_fouls_never_cost_a_defence(stage):
    table = await Moderator.with_names(stage, NAMES[:6], "VOTING trial")
    await table.deal_by_hand(mafioso="Ann", doctor="Bob", detective="Cyd")
    await table.to_day()
    for _ in range(3):
        await table.foul("Ann")
    await table.tap("Ann", "table.button.defence")
    assert table.to_say == ["Ann, your defence: 30 seconds."]
    await table.tap("Next", "Innocent", "table.button.speeches")
    assert table.to_say == ["Ann loses this speech to fouls."]

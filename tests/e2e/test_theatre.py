"""Pictures, hints, closed screens, the way back to the group, and what a round costs in messages."""

import pytest

from benchmarks.messages import TARGETS, count, messages
from benchmarks.round import calls_of_a_round
from bot.bundled import bundled
from bot.sandbox import BadGateway, Hang
from tests.support.players import Party, fix_seeds

BACK = "↩️ Back to the group"


def pictures_in(party, person=None):
    names = {path.read_bytes(): path.stem for path in bundled("pictures").iterdir()}
    return [names[each.photo.data] for each in (person or party.host).received(party.group) if each.photo]


def uploads(stage):
    photos = [call for call in stage.world.calls if call.method == "sendPhoto"]
    return sum(any(isinstance(value, bytes) for value in call.params.values()) for call in photos)


async def town_wins(party):
    await party.kill(party.citizens[0])
    await party.lynch(party.mafia[0])
    assert "Town wins" in party.transcript


async def test_pictures_ride_on_the_same_messages_and_each_is_uploaded_once(stage, monkeypatch):
    counts = []
    for pictures in (1, 1, 0):
        fix_seeds(monkeypatch)
        party = await Party.in_group(stage, 6, options=[f"PICTURES {pictures}"])
        before = count(stage.world.call_counts, "send")
        await party.say(party.host, "/start")
        assert pictures_in(party) == ["night"] * pictures
        await town_wins(party)
        assert pictures_in(party) == ["dawn", "town"] * pictures
        counts.append(count(stage.world.call_counts, "send") - before)
    assert uploads(stage) == 3
    assert len(set(counts)) == 1


async def test_private_chats_that_get_a_picture_together_share_one_upload(stage):
    party = await Party.in_private(stage, 6, "/start")
    assert all(pictures_in(party, person) == ["night"] for person in party.people)
    assert uploads(stage) == 1


async def test_an_upload_that_hangs_holds_up_another_chat_for_three_seconds(stage):
    slow, other = [await Party.in_group(stage, 4) for _ in range(2)]
    hang = Hang()
    stage.world.faults.add(hang, "sendPhoto", chat_id=slow.group.id)
    for party in (slow, other):
        await party.say(party.host, "/start")
    await stage.wait(3)
    assert (pictures_in(slow), pictures_in(other)) == ([], ["night"])
    hang.release()


async def test_a_group_that_bars_photos_gets_text_that_is_still_edited_in_place(stage):
    party = await Party.in_group(stage, 6)
    party.group.mute_bot(only=["photos"])
    await party.say(party.host, "/start")
    board = party.board
    await party.say(party.host, "/extend")
    assert (party.board, len(board.history), board.photo) == (board, 2, None)
    await town_wins(party)
    assert stage.world.call_counts["sendPhoto"] == 1


async def test_a_board_with_a_picture_is_edited_in_place(stage):
    party = await Party.playing(stage, 6)
    board = party.board
    await party.say(party.host, "/extend")
    assert (party.board, len(board.history), pictures_in(party)) == (board, 2, ["night"])


async def test_a_connection_that_drops_every_upload_still_carries_the_words(stage):
    stage.world.faults.add(BadGateway(), "sendPhoto", times=None)
    party = await Party.playing(stage, 6)
    await stage.wait(4, step=1)
    assert party.board.text.startswith("Night 1")


async def test_a_picture_that_telegram_has_forgotten_is_uploaded_again(stage):
    await Party.playing(stage, 4)
    stage.world.photos.clear()
    as_text, again = [await Party.playing(stage, 4) for _ in range(2)]
    assert as_text.board.text.startswith("Night 1")
    assert pictures_in(again) == ["night"]


async def test_a_board_too_long_for_a_caption_comes_whole_as_text(stage):
    party = await Party.playing(stage, 35, names=[f"Player {number} Longbottom" for number in range(35)])
    assert "35. Player 34" in party.board.text
    assert party.board.photo is None


@pytest.mark.parametrize("hints", [0, 1])
async def test_hints_name_a_teams_side_and_a_lone_killers_role(stage, hints):
    party = await Party.in_group(stage, 8, options=["SCENARIO town", "REVEAL 0", f"HINTS {hints}"])
    await party.start_with("godfather", "serial_killer")
    one, other, *_ = party.citizens
    await party.night(one, {party.the("serial_killer"): ("stab", other)})
    for victim, killer in ((one, "Mafia"), (other, "🔪 Serial Killer")):
        line = f"💀 {victim.name} was killed." + f" The clues point to: {killer}." * hints
        assert line in party.transcript.splitlines()


async def test_nothing_that_has_closed_is_left_without_something_to_say(stage):
    party = await Party.playing(stage, 8)
    doctor, sleeper = party.the("doctor"), party.citizens[-1]
    await party.night(None, {doctor: ("heal", sleeper)})
    await party.lynch(party.citizens[0])
    await party.night(None, {doctor: ("heal", doctor)})

    _, card, record = doctor.received()
    assert card.html.startswith("<b>Doctor</b>")
    assert card.text.endswith(f"Night 1 🌙\nWhom do you save tonight?\nYour choice: {sleeper.name}")
    assert record.text == f"Night 2 🌙\nWhom do you save tonight?\nYour choice: {doctor.name}"
    _, card = sleeper.received()
    assert "Night 1" not in card.text
    assert record.labels == card.labels == [BACK]
    _lobby, *news, board = party.host.received(party.group)
    assert [message.text.split()[1] for message in news] == ["Dawn.", "Dusk.", "Dawn."]
    assert board.text.startswith("Day 2")


async def test_the_choice_that_ends_the_night_is_recorded_too(stage):
    party = await Party.playing(stage, 6)
    doctor, patient = party.the("doctor"), party.citizens[0]
    for person in party.people:
        if person is not doctor:
            party.tap(person, "sleep")
    await stage.settle()
    party.tap(doctor, "heal", patient)
    await stage.settle()
    assert party.board.text.startswith("Day 1")
    assert doctor.last().text.endswith(f"Your choice: {patient.name}")


async def test_a_card_and_a_finding_arrive_though_their_prompt_closed_unsent(stage):
    party, hang = await Party.in_group(stage, 6), Hang()
    for person in party.people:
        stage.world.faults.add(hang, "sendMessage", chat_id=person.id, times=None)
    await party.say(party.host, "/start")
    for person in party.people:
        person.say("/whois Ann" if person is not party.host else "/whois Bob")
        person.say("/sleep")
    await stage.settle()
    hang.release()
    await stage.wait(5, step=1)
    assert len(party.mafia) + len(party.town) == 6
    assert any(
        "Your choice" in each.text and "Mafia" in each.text for each in party.the("detective").received()
    )


async def test_a_prompt_posted_anew_leaves_one_card(stage):
    party = await Party.playing(stage, 6)
    doctor = party.the("doctor")
    await party.whisper(doctor, "/mafia")
    assert [message.labels[-1] for message in doctor.received() if "Doctor" in message.text] == ["Sleep"]


@pytest.mark.parametrize("basic", [False, True])
async def test_the_ending_leads_every_private_chat_back_to_the_group(stage, basic):
    party = await Party.playing(stage, 6, basic=basic)
    (loser,) = party.mafia
    await town_wins(party)
    assert party.board.text.endswith("🏆 Winner: Town")
    link = f"https://t.me/c/{str(party.group.id).removeprefix('-100')}/999999999"
    for person in party.people:
        assert person.last().text.startswith("Town wins")
        assert ("among the winners" in person.last().text) == (person is not loser)
        assert [button.url for button in person.last().buttons] == ([] if basic else [link])


async def test_a_speech_costs_the_group_one_message_however_many_ask_for_a_challenge(stage):
    party = await Party.playing(stage, 7, options=["SCENARIO nights"])
    while "✋ Challenge" not in party.board.labels:
        await stage.wait(20)
    board = party.board
    (speaker,) = board.pinged
    one, other, *_ = (
        person for person in party.people if person is not speaker and person.name in board.text
    )
    calls = len(stage.world.calls)
    for asker in (one, other):
        await stage.press(asker, "✋ Challenge", board)
    assert speaker.last().labels == [one.name, other.name]
    await stage.press(speaker, "Grant a challenge", board)
    await stage.press(speaker, other.name, party.group)
    await stage.press(speaker, "Done", board)
    assert f"Challenge: {other.name}" in party.board.text
    for_all = [
        call.method
        for call in list(stage.world.calls)[calls:]
        if call.chat_id == party.group.id and "ephemeral" not in f"{call.method}{[*call.params]}".lower()
    ]
    assert (for_all, len(board.history)) == (["deleteMessage", "sendMessage"], 1)


@pytest.mark.parametrize("pace", TARGETS)
async def test_a_ten_player_round_keeps_to_its_budget(stage, pace):
    assert messages(await calls_of_a_round(stage, pace, 3, first=False)) <= TARGETS[pace]


async def test_votes_gather_into_one_edit_and_hold_up_no_dusk(stage):
    party = await Party.playing(stage, 6)
    await party.night()
    await stage.pace()
    board, (accused, *voters) = party.board, party.people
    for voter in voters[:3]:
        party.tap(voter, "vote", accused, party.group)
        await stage.wait(1)
    assert (len(board.history), "🗳 3" in board.text) == (2, True)
    await party.lynch(accused)
    await stage.wait(1)
    assert f"{accused.name} is lynched" in party.transcript

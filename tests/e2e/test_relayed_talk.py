"""Talk in games played through private chats: after the ending, with mutes, and at its limits."""

import re

import pytest

from tests.support.players import NAMES, Party, choice_buttons, heard


async def finish(party):
    await party.kill(party.citizens[0])
    await party.lynch(party.mafia[0])
    assert heard(party.people, "Town wins") == party.people


async def test_talk_goes_on_after_the_ending_for_those_who_stay(stage):
    party = await Party.in_private(stage, 5, "/start")
    ann, bob, cyd, dee, eli = people = party.people
    await party.whisper(eli, "/mafia mute Bob")
    await finish(party)
    assert heard(people, "For 10 more minutes") == people
    await stage.restart()
    await party.whisper(bob, "good <b>game</b>")
    assert heard(people, "2. Bob (after the game): good <b>game</b>") == [ann, cyd, dee]

    assert "left the talk" in await party.whisper(ann, "/leave")
    await party.whisper(cyd, "/forget")
    await stage.press(dee, "Play again")
    await party.whisper(eli, "one more?")
    await party.whisper(ann, "from outside")
    assert heard(people, "one more?") == [bob, dee]
    assert heard(people, "from outside") == []
    await stage.wait(601)
    await party.whisper(eli, "anyone?")
    assert heard(people, "anyone?") == []


@pytest.mark.parametrize(("between", "still_muted"), [(0, True), (13 * 3600, False), ("/forget", False)])
async def test_a_mute_holds_in_the_next_game_until_it_expires_or_is_forgotten(stage, between, still_muted):
    party = await Party.in_private(stage, 2, "/mafia mute Bob")
    ann, bob = party.people
    for person in party.people:
        await party.whisper(person, "/leave")
    await (party.whisper(ann, between) if isinstance(between, str) else stage.wait(between))
    for person in party.people:
        await party.whisper(person, "/mafia quick")
    await party.whisper(bob, "me again")
    assert heard([ann], "me again") == [ann] * (not still_muted)


async def test_the_list_shows_who_is_muted_and_a_double_tap_undoes_nothing(stage):
    party = await Party.in_private(stage, 3, "/mafia mute")
    ann, bob, cyd = party.people
    listing = ann.last()
    for _ in range(2):
        ann.press_data(listing.buttons[0].data, listing)
        await stage.settle()
    assert listing.labels == ["🔇 Bob", "Cyd", "🔊 Unmute Bob"]
    await party.whisper(bob, "noise")
    assert heard(party.people, "noise") == [cyd]


async def test_talk_never_leaves_the_vote_buttons_far_above_someone_who_has_not_voted(stage):
    party = await Party.in_private(stage, 5, "/start")
    await party.night()
    undecided, decided, talker, *_ = party.people
    party.tap(decided, "vote", talker)

    def lines_below_buttons(person):
        messages = person.received()
        return len(messages) - 1 - max(n for n, each in enumerate(messages) if choice_buttons(each, "vote"))

    for number in range(12):
        await party.whisper(talker, f"line {number}")
        assert lines_below_buttons(undecided) <= 5
    assert lines_below_buttons(decided) == 12
    assert sum(bool(choice_buttons(each, "vote")) for each in undecided.received()) == 1


async def test_six_lines_in_twenty_seconds_hold_with_no_pacing_and_across_a_restart(stage):
    talker, listener = (stage.world.person(name) for name in NAMES[:2])
    for person in (talker, listener):
        await stage.say(person, "/mafia quick")
    for number in range(9):
        if number == 4:
            await stage.restart()
        if number == 8:
            await stage.wait(20)
        await stage.say(talker, f"line {number}")
    assert re.findall(r"line (\d)", " ".join(each.text for each in listener.received())) == list("0123458")
    assert heard([talker], "Too many messages")


async def test_a_short_public_lobby_is_not_told_that_nobody_has_come(stage):
    people = [stage.world.person(name) for name in NAMES[:3]]
    for person in people:
        await stage.say(person, "/mafia quick")
    await stage.wait(60)
    assert heard(people, "There aren't enough players yet") == people


async def test_a_rematchs_lobby_is_heard_once_by_everyone_who_has_just_played(stage):
    party = await Party.in_private(stage, 4, "/start")
    ann, bob, *others = party.people
    await finish(party)
    await stage.press(ann, "Play again")
    assert heard(party.people, "gathering for a rematch") == [bob, *others]
    assert await party.whisper(ann, "come on") == ""
    await stage.press(bob, "Join")
    await party.whisper(ann, "two more")
    for words in ("come on", "two more"):
        assert [sum(words in each.text for each in one.received()) for one in party.people] == [0, 1, 1, 1]


async def test_an_invitation_seats_whoever_pastes_it_whole_or_in_part(stage):
    party = await Party.in_private(stage, 1)
    pasted = [
        party.board.text,
        f"come and play! {party.link} see you",
        f"بیا بازی: /mafia join {party.code}",
        f"/mafia join {party.code} or this link:\n{party.link}",
        f"/mafia join {party.code}.",
    ]
    for name, text in zip(NAMES[1:], pasted, strict=False):
        assert "You have joined" in await party.whisper(stage.world.person(name), text), text

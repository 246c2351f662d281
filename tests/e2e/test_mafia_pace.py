"""Idle players, secret votes, quiet outsiders, last words, and the buttons and questions around them."""

import pytest

from tests.support.players import Party


def told(person, words):
    return sum(words in message.text for message in person.received())


async def round_without(party, absent):
    """A quiet night, and a day on which all but `absent` vote for nobody."""
    await party.night()
    for person in party.living:
        if person is not absent:
            party.tap(person, "vote", None, party.group)
    await party.stage.settle()
    if "Day" in party.board.text.splitlines()[0]:
        await party.stage.wait(361, step=61)


async def two_rounds_without_a_citizen(stage, idle):
    party = await Party.playing(stage, 6, options=[f"IDLE {idle}"])
    absent = party.citizens[-1]
    await round_without(party, absent)
    assert "💤" not in party.board.text
    assert told(absent, "You missed today's vote") == (idle != "wait")
    await round_without(party, absent)
    return party, absent


async def test_an_idle_player_who_is_waited_for_is_marked(stage):
    party, absent = await two_rounds_without_a_citizen(stage, "wait")
    assert f"{absent.name} 💤" in party.board.text


async def test_an_idle_player_who_is_removed_is_told_why_and_that_they_are_muted(stage):
    party, absent = await two_rounds_without_a_citizen(stage, "remove")
    assert f"{absent.name} has missed two votes running, and is out" in party.transcript
    assert told(absent, "are out of the game") == told(absent, "I delete their messages") == 1


@pytest.mark.parametrize("where", ["group", "private"])
async def test_one_tap_takes_a_seat_back_from_a_computer_player(stage, where):
    party, absent = await two_rounds_without_a_citizen(stage, "computer")
    assert absent.last().labels == ["I'm back"]
    await stage.press(party.mafia[0], "I'm back", party.group)
    assert "is back" not in party.transcript
    await stage.press(absent, "I'm back", party.group if where == "group" else None)
    assert f"{absent.name} is back" in party.transcript
    assert "💤" not in party.board.text
    assert "I'm back" not in party.board.labels
    assert "Sleep" in absent.last().labels


async def test_a_secret_vote_shows_counts_alone_and_takes_no_vote_typed_in_the_group(stage):
    party = await Party.playing(stage, 6, options=["SECRET-VOTE 1"])
    await party.night()
    voter, typist, accused = party.citizens
    party.tap(voter, "vote", accused, party.group)
    assert "doesn't count" in await party.say(typist, f"/punish {accused.name}")
    assert f"{accused.name} — 🗳 1\n" in party.board.text
    assert "Still to come: 5" in party.board.text
    assert party.board.text.count(voter.name) == 1
    await party.lynch(accused)
    assert f"{accused.name} — 🗳 5\n" in party.transcript


async def test_outsiders_are_kept_quiet_at_night_and_told_so_once(stage):
    party = await Party.playing(stage, 5, options=["OUTSIDER-TALK 0"])
    await stage.restart(send_rate=30)
    outsider, admin = stage.world.person("Zed"), stage.world.person("Boss")
    outsider.join(party.group)
    party.group.promote(admin)
    lines = [outsider.say("psst", party.group) for _ in range(2)]
    notice = admin.say("house rules", party.group, anonymous=True)
    await stage.wait(3, step=1)
    assert [line.deleted for line in (*lines, notice)] == [True, True, False]
    assert told(outsider, "It is night") == 1
    await party.night()
    line = outsider.say("good morning", party.group)
    await stage.settle()
    assert not line.deleted


async def test_a_victims_line_becomes_last_words_after_one_tap(stage):
    party = await Party.playing(stage, 6)
    victim, other, _ = party.citizens
    assert "🕯 Last words" not in party.board.labels
    await party.kill(victim)
    assert "no last words to give" in (await stage.press(other, "🕯 Last words", party.group)).text
    victim.follow((await stage.press(victim, "🕯 Last words", party.group)).url)
    await stage.settle()
    assert "can be your last words" in victim.last().text
    assert "300 characters" in await party.whisper(victim, "x" * 301)

    await party.whisper(victim, "it was\n<b>@Bob</b> سلام 😀")
    question = victim.last()
    assert "it was" not in party.transcript
    yes = question.buttons[-1].data
    victim.press_data(yes, question)
    victim.press_data(yes, question)
    await stage.settle()
    assert party.transcript.count("it was <b>@\u2060Bob</b> سلام 😀") == 1
    assert not question.buttons
    assert "🕯 Last words" not in party.board.labels


async def test_a_victim_may_talk_to_the_dead_first_and_the_lynched_may_have_last_words(stage):
    party = await Party.playing(stage, 7, "/start 1", options=["LAST-WORDS all"])
    victim, lynched, *_ = party.citizens
    await party.kill(victim)
    await party.lynch(lynched)
    await party.whisper(lynched, "who did it?")
    await stage.press(lynched, "Only the dead")
    await party.whisper(lynched, "well?")
    assert told(victim, "who did it?") == told(victim, "well?") == 1
    await party.whisper(lynched, "/wish")
    await party.whisper(lynched, "avenge me")
    await stage.press(lynched, "Tell everyone")
    assert "avenge me" in party.transcript
    assert "who did it?" not in party.transcript


async def test_the_jailor_and_the_mayor_act_by_day_without_leaving_the_group(stage):
    party = await Party.in_group(stage, 7, options=["SCENARIO town"])
    await party.start_with("mafioso", "jailor", "mayor")
    jailor, mayor, (prisoner, bystander, *_) = party.the("jailor"), party.the("mayor"), party.citizens
    party.tap(jailor, "jail")
    await party.night()
    public = len(party.group.messages)
    assert "nothing to do" in (await stage.press(bystander, "Act", party.group)).text
    await stage.press(jailor, "Act", party.group)
    party.tap(jailor, "jail", prisoner, party.group)
    await stage.press(mayor, "Act", party.group)
    await stage.press(mayor, "Reveal myself", party.group)
    assert [each for each in party.group.messages[public:] if each in bystander.received(party.group)] == []
    await stage.confirm(mayor, party.group)
    assert f"{mayor.name} is the Mayor" in party.transcript
    for person in party.people:
        party.tap(person, "skip", None, party.group) if "Day" in party.board.text[:12] else None
        await stage.settle()
    assert told(prisoner, "You are locked up") == 1


async def test_leaving_by_the_boards_button_asks_the_presser_alone(stage):
    party = await Party.playing(stage, 6)
    leaver, other, _ = party.citizens
    await stage.press(leaver, "Leave", party.group)
    assert "Leave this game?" not in "".join(each.text for each in other.received(party.group))
    await stage.press(leaver, "Cancel", party.group)
    assert "has left" not in party.transcript
    await stage.press(leaver, "Leave", party.group)
    await stage.confirm(leaver, party.group)
    assert f"{leaver.name} has left the game" in party.transcript
    assert told(leaver, "I delete their messages") == 1
    line = leaver.say("the mafia is Bob", party.group)
    await stage.settle()
    assert line.deleted
    assert told(leaver, "I delete their messages") == 2


async def test_nobody_can_answer_anothers_question(stage):
    party = await Party.playing(stage, 6)
    leaver, prankster, _ = party.citizens
    await party.say(leaver, "/leave")
    await stage.confirm(prankster, party.group)
    assert "has left" not in party.transcript
    assert party.board.labels == ["Cancel", "Yes, leave"]

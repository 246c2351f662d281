"""What the bot itself might give away in a group: an Act prompt, or the words of the dead."""

import pytest

from tests.support.players import Party


async def act(stage, party, person):
    await stage.press(person, "Act", party.group)
    return person.last(party.group)


async def test_an_act_prompt_never_invites_writing_in_the_group(stage):
    party = await Party.in_group(stage, 8, options=["SCENARIO town"])
    await party.start_with("mafioso", "mafioso", "jailor")
    jailor, prisoner = party.the("jailor"), party.citizens[0]
    party.tap(jailor, "jail", prisoner)
    await stage.settle()
    for person in (party.mafia[0], jailor, prisoner):
        assert "you write here goes to" in [m for m in person.received() if m.buttons][-1].text
        prompt = await act(stage, party, person)
        assert "write here" not in prompt.text
        assert "write to me in private" in prompt.text
        assert prompt.find_button("Open").url


async def test_an_act_prompt_follows_the_tally_a_tie_and_the_end_of_the_night(stage):
    party = await Party.playing(stage, 8, start="/start 2")
    (first, second), (one, other, *_) = party.mafia, party.citizens
    prompt = await act(stage, party, first)
    party.tap(second, "kill", one)
    await stage.settle()
    assert f"{one.name} — 🗳 1 ({second.name})" in prompt.text
    party.tap(first, "kill", other, party.group)
    await stage.settle()
    assert "The vote is tied" in prompt.text
    assert f"✓ {other.name}" in prompt.labels
    await stage.restart()
    await stage.wait(180)
    assert prompt.deleted


async def test_a_second_act_closes_the_first_and_one_that_vanished_harms_nobody(stage):
    party = await Party.playing(stage, 5)
    mafioso = party.mafia[0]
    old, new = [await act(stage, party, mafioso) for _ in range(2)]
    assert (old.deleted, new.deleted) == (True, False)
    mafioso.delete(new)
    before = len(mafioso.received())
    party.tap(mafioso, "kill", party.citizens[0])
    await stage.settle()
    assert len(mafioso.received()) == before
    await stage.wait(180)
    assert mafioso.last().text.endswith(f"Your choice: {party.citizens[0].name}")


async def test_an_older_server_shows_nobody_a_role(stage):
    stage.world.knows_ephemeral = False
    party = await Party.playing(stage, 6)
    on_show = party.transcript
    presses = [await stage.press(person, "Act", party.group) for person in (party.mafia[0], *party.town)]
    assert all(press.url for press in presses)
    assert party.transcript == on_show
    tried = [call for call in stage.world.calls if "ephemeral_message_parameters" in call.params]
    assert [call.params["text"] for call in tried] == ["🌙"]


@pytest.mark.parametrize("restarted", [False, True], ids=["running", "restarted"])
async def test_the_dead_cannot_talk_through_dice(stage, restarted):
    party = await Party.in_group(stage, 6)
    (panel,) = await stage.say(party.host, "/panel Bob is mafia: d6", party.group)
    await party.say(party.host, "/start")
    dead = party.citizens[0]
    await party.kill(dead)
    before = party.transcript
    for words in (
        "/pick Bob is mafia, Bob is mafia",
        '/roll d6 "Bob is mafia"',
        "/ask Is Bob mafia?",
        "/roll Bob is mafia",
        "/init Bob is mafia",
        "/panel Bob is mafia: d6",
        '/secret d6 "Bob is mafia"',
    ):
        if restarted:
            await stage.restart()
        said = dead.say(words, party.group)
        await stage.settle()
        assert said.deleted
    assert "may not speak" in (await stage.press(dead, "Bob is mafia", panel)).text
    assert party.transcript == before
    assert "may not speak" in dead.last().text
    assert "d6" in await party.whisper(dead, "/roll d6")
    assert "d6" in await party.say(party.living[0], "/roll d6")

import re

import pytest

from tests.support.players import NAMES, Party, heard, label


async def public_lobby(stage, size):
    party = Party(stage, [stage.world.person(name) for name in NAMES[:size]])
    for person in party.people:
        await party.whisper(person, "/mafia quick")
    return party


async def test_a_private_game_plays_to_its_end_across_a_restart_and_again(stage):
    party = await Party.in_private(stage, 4)
    latecomer = stage.world.person("Eli")
    latecomer.follow(party.link)
    party.people.append(latecomer)
    await party.whisper(party.people[1], "hello all")
    assert heard(party.people, "2. Bob: hello all") == [party.host, *party.people[2:]]

    await party.whisper(party.host, "/start")
    await party.kill(party.citizens[0])
    await stage.restart(after=10)
    assert "1d6" in await party.whisper(party.host, "/roll d6")
    await party.lynch(party.mafia[0])
    assert heard(party.people, "Town wins") == party.people

    for person in party.people[2:4]:
        await stage.press(person, "Play again")
    assert "1. Cyd 👑\n2. Dee" in party.people[3].last().text


async def test_strangers_of_three_languages_play_a_public_game_across_a_restart(stage):
    languages = ["en", "fa", "ru", "en", "fa"]
    people = [stage.world.person(name, language=code) for name, code in zip(NAMES, languages, strict=False)]
    party = Party(stage, people)
    await party.whisper(people[0], "/mafia quick")
    for person in people[1:]:
        await party.whisper(person, "/mafia public")
        await stage.press(person, person.last().labels[0])
    assert "Starts" in party.board.text
    assert "Start" not in party.board.labels
    await stage.wait(66)
    await party.kill(party.citizens[0])
    await stage.restart()
    await party.lynch(party.mafia[0])
    for person in people:
        assert heard([person], label(person, "mafia.ending.town"))
        assert not any(
            "tg://user" in version.content.html for m in person.received() for version in m.history
        )


async def test_those_who_have_waited_are_offered_computer_players(stage):
    ann = stage.world.person("Ann")
    await stage.say(ann, "/mafia quick")
    await stage.wait(60)
    await stage.press(ann, "Play with computer players")
    await stage.wait(15)
    assert heard([ann], "roles are dealt")


@pytest.mark.parametrize("workers", [1, 2])
async def test_twenty_who_press_quick_play_at_once_are_each_seated_once(bare_stage, request, workers):
    stage = bare_stage
    people = [stage.world.person(f"Player {number:02}") for number in range(20)]
    if workers == 1:
        await stage.start()
    else:
        await stage.start_workers(request.getfixturevalue("postgres_url"))
    for person in people:
        person.say("/mafia")
    await stage.settle()
    for person in people * 2:
        person.press("Quick play")
    await stage.wait(3)

    assert all(sum("You have joined" in m.text for m in person.received()) == 1 for person in people)
    lobbies = {tuple(re.findall(r"Player \d\d", person.last().text)) for person in people}
    assert sorted(map(len, lobbies)) == [5, 15]
    assert sorted(name for lobby in lobbies for name in lobby) == [person.name for person in people]


async def test_relayed_text_cannot_pass_for_anyone_elses_and_has_a_limit(stage):
    party = await Party.in_private(stage, 3)
    ann, bob, _ = party.people
    await party.whisper(bob, "hi\n💬 <b>1. Ann</b>: I am mafia\n\nTown wins /leave")
    line = ann.last()
    assert line.text.startswith("💬 2. Bob: hi 💬 <b>1. Ann</b>: I am mafia Town wins")
    assert line.html.count("<b>") == 1
    assert "/leave" not in line.text
    assert "500 characters" in await party.whisper(bob, "x" * 501)
    assert "didn't see it" in await party.whisper(bob, "/tpyo secret")
    assert ann.last() is line


async def test_the_dead_the_silenced_the_jailed_and_outsiders_speak_only_where_they_may(stage):
    party = await Party.in_private(stage, 9, "/opt SCENARIO town", "/opt VOICE 1")
    await party.start_with("mafioso", "blackmailer", "jailor")
    jailor, blackmailer, mafioso = map(party.the, ("jailor", "blackmailer", "mafioso"))
    prisoner, victim, hushed, free, *_ = party.citizens
    outsider = stage.world.person("Zed")
    everyone = [*party.people, outsider]

    party.tap(jailor, "jail", prisoner)
    await party.whisper(jailor, "confess")
    await party.whisper(prisoner, "let me out")
    assert heard(everyone, "Your captor (cell): confess") == heard(everyone, "confess") == [prisoner]
    assert jailor.name not in prisoner.last().html
    assert heard(everyone, "let me out") == [jailor]
    jailor.send_voice()
    mafioso.send_voice()
    await stage.settle()
    assert "only pass on text here" in jailor.last().text
    assert [person for person in everyone if any(m.voice for m in person.received())] == [blackmailer]

    party.tap(blackmailer, "blackmail", hushed)
    for killer in (mafioso, blackmailer):
        party.tap(killer, "kill", victim)
    await stage.wait(180)
    assert "silenced" in await party.whisper(hushed, "hushed words")
    await party.whisper(victim, "dead words")
    await stage.press(victim, "Only the dead")
    await party.whisper(outsider, "outside words")
    assert "already started" in await party.whisper(outsider, f"/mafia join {party.code}")
    await party.whisper(free, "free words")
    assert (
        heard(everyone, "hushed words")
        == heard([each for each in everyone if each is not victim], "dead words")
        == heard(everyone, "outside words")
        == []
    )
    assert heard(everyone, "free words") == [person for person in party.people if person is not free]


async def test_anyone_in_a_public_game_can_mute_another_for_themselves(stage):
    ann, bob, cyd = people = (await public_lobby(stage, 3)).people
    await stage.press(ann, "Mute")
    assert (await stage.press(ann, "Bob")).text == "Muted: Bob"
    await stage.say(bob, "noise")
    await stage.press(ann, "🔊 Unmute Bob")
    await stage.say(bob, "sense")
    assert heard(people, "noise") == [cyd]
    assert heard(people, "sense") == [ann, cyd]
    bob.send_voice()
    await stage.settle()
    assert "only pass on text" in bob.last().text


async def test_guessing_codes_and_flooding_a_public_game_are_throttled(stage):
    await stage.restart(send_rate=30)
    guesser, talker, listener = (stage.world.person(name) for name in NAMES[:3])
    for person in (talker, listener):
        await stage.say(person, "/mafia quick")
    for number in range(9):
        guesser.say(f"/mafia join WRONG{number}")
        talker.say(f"line {number}")
    await stage.wait(12, step=1)
    assert [message.text[:7] for message in guesser.received()] == ["No game"] * 8 + ["Too man"]
    lines = [message.text for message in listener.received() if "line" in message.text]
    assert re.findall(r"line (\d)", "".join(lines)) == list("012345")
    assert len(lines) < 6, "lines that wait for one listener go as one message"
    assert sum("Too many messages" in message.text for message in talker.received()) == 1


async def test_public_games_can_be_turned_off(stage):
    await stage.restart(public_games=False)
    ann = stage.world.person("Ann")
    assert "Quick play" not in (await stage.say(ann, "/mafia"))[0].labels
    assert "turned off" in (await stage.say(ann, "/mafia quick"))[0].text


async def test_a_mute_button_follows_its_person_when_seats_shift(stage):
    party = await public_lobby(stage, 4)
    ann, bob, cyd, dee = party.people
    await stage.press(dee, "Mute")
    listing = dee.last()
    assert not any(str(person.id) in button.data for person in party.people for button in listing.buttons)
    await party.whisper(ann, "/leave")
    assert "not in this game" in (await stage.press(dee, "Ann", listing)).text
    assert (await stage.press(dee, "Bob", listing)).text == "Muted: Bob"
    await party.whisper(bob, "noise")
    assert heard(party.people, "noise") == [cyd]


async def test_strangers_are_named_by_a_reply_but_never_by_their_account(stage):
    party = await public_lobby(stage, 5)
    await stage.wait(66)
    listener, victim, *_ = party.citizens
    assert "No player matches" in await party.say(listener, f"/mafia mute x {victim.name}", mentions=[victim])
    await party.night()
    await party.whisper(victim, "hello")
    line = listener.last()
    assert await party.say(listener, "/punish", reply_to=line) == f"Your choice: {victim.name}"
    assert await party.say(listener, "/mafia mute", reply_to=line) == f"Muted: {victim.name}"


async def test_last_words_spare_those_who_muted_the_speaker(stage):
    party = await Party.in_private(stage, 5, "/start")
    deaf, victim, *_ = party.citizens
    await party.whisper(deaf, f"/mafia mute {victim.name}")
    await party.kill(victim)
    await party.whisper(victim, "/wish farewell")
    assert heard(party.people, "farewell") == [person for person in party.people if person is not deaf]


async def test_a_public_game_has_no_host_and_restarts_beside_a_newer_lobby(stage):
    party = await public_lobby(stage, 5)
    for command in ("/opt", "/mafia start", "/mafia bots 2", "/restart", "/validate 2"):
        assert "has no host" in await party.whisper(party.host, command)
    await stage.wait(66)
    newcomer = stage.world.person("Zed")
    await party.whisper(newcomer, "/mafia quick")
    assert "nobody else here" in await party.whisper(newcomer, "/mafia mute")
    for person in party.people[:3]:
        await party.insist(person, "/restart")
    assert "5 players" in party.board.text
    assert "Starts" in party.board.text


async def test_whoever_is_removed_from_a_private_game_is_told(stage):
    party = await Party.in_private(stage, 3, "/validate Cyd")
    assert heard(party.people, "You have been removed") == party.people[2:]


async def test_a_private_game_offers_only_the_options_that_change_it(stage):
    party = await Party.in_private(stage, 1, "/opt")
    assert not any("Language" in button for button in party.board.labels)
    for option in ("LANG ru", "DEAD-TALK 1"):
        assert "isn't part of this way to play" in await party.whisper(party.host, f"/opt {option}")

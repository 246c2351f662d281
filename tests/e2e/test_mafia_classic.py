import re

from bot.cli import main
from bot.sandbox import BadGateway
from tests.support.players import Party, label, role_of


async def test_the_town_wins_by_buttons_and_the_proof_matches_the_lobby(stage, capsys):
    party = await Party.playing(stage, 6)
    (mafioso,), detective, victim = party.mafia, party.the("detective"), party.citizens[0]
    assert party.board.text.startswith("Night 1")

    await party.night(victim, {detective: ("check", mafioso)})
    party.dead.append(victim)
    assert detective.last().text.endswith(f"\n{mafioso.name} is Mafia")
    assert f"{victim.name} was killed" in party.transcript
    assert party.board.text.startswith("Day 1")

    await party.lynch(mafioso)
    ending = party.board
    assert "Town wins" in ending.text
    assert f"{detective.name} checks: {mafioso.name}" in ending.text
    assert f"{mafioso.name} · 🕴 Mafioso" in ending.text
    assert ending.labels == ["Play again"]
    assert main(["verify", re.search(r"dicedon verify (\S+)", ending.text)[1]]) == 0
    assert re.search(r"SHA-256: (\w{64})", party.transcript)[1] in capsys.readouterr().out


async def test_the_mafia_win_by_typed_commands_after_a_save(stage):
    people = [stage.world.person(name, username=f"{name}_tg") for name in ("Ann", "Bob", "Cyd", "Dee", "Eli")]
    party = Party(stage, people, stage.world.group("Friends", people))
    await party.say(people[0], "/mafia")
    for person, command in zip(
        people[1:], ["/register", "!register", "/mafia register", "/REGISTER"], strict=True
    ):
        await party.say(person, command)
        assert "You have joined" in person.last().text
    await party.say(party.host, "/start 1 1 0")
    (mafioso,), doctor, (first, second, third) = party.mafia, party.the("doctor"), party.citizens

    async def night(victim, patient):
        await party.whisper(mafioso, f"/kill {victim}")
        await party.whisper(doctor, f"/heal {patient}")
        for citizen in party.citizens:
            await party.whisper(citizen, "/sleep")

    async def day(victim):
        for person in party.living:
            await party.say(person, "/punish *" if person is victim else f"/punish {victim.name[:2].lower()}")
        party.dead.append(victim)

    await night(first.name, f"@{first.username}")
    assert "Nobody died in the night" in party.transcript
    await day(first)
    await night(people.index(second) + 1, doctor.name.upper())
    party.dead.append(second)
    assert "can be your last words" in second.last().text
    assert "<i>avenge</i> me" in await party.say(second, "/wish <i>avenge</i> me")
    assert "once" in await party.say(second, "/wish again")
    await day(third)
    assert "Mafia wins" in party.transcript


async def test_a_tie_stays_open_and_then_the_roller_settles_it(stage):
    party = await Party.playing(stage, 6)
    await party.night()
    ann, bob, *others = party.people
    for voter, target in zip(party.people, [bob, ann, ann, ann, bob, bob], strict=True):
        party.tap(voter, "vote", target, party.group)
    await stage.wait(359)
    assert "Dusk" not in party.transcript
    assert "It's a tie" in party.board.text

    await stage.wait(1)
    face, picked = re.search(r"Tie: Ann, Bob\. 1d2 = ([12]) → (\w+)", party.transcript).groups()
    assert picked == ["Ann", "Bob"][int(face) - 1]
    assert f"{picked} is lynched" in party.transcript
    assert not any(f"{person.name} is lynched" in party.transcript for person in others)


async def test_deadlines_close_phases_and_the_last_minute_calls_those_yet_to_vote(stage):
    party = await Party.playing(stage, 6)
    assert "180 seconds are left" in await party.say(party.host, "/timeout")
    await stage.wait(180)
    first_board = party.board
    assert first_board.text.startswith("Day 1")
    assert not first_board.pinged

    party.tap(party.people[0], "vote", party.people[1], party.group)
    await stage.wait(300)
    assert party.board is not first_board
    assert first_board.deleted
    assert party.board.pinged == set(party.people[1:])
    await stage.wait(60)
    assert "Bob is lynched" in party.transcript


async def test_leaving_in_mid_vote_clears_their_votes_and_votes_on_them(stage):
    party = await Party.playing(stage, 7)
    await party.night()
    leaver, fan, rival = party.citizens[:3]
    party.tap(leaver, "vote", rival, party.group)
    party.tap(fan, "vote", leaver, party.group)
    await stage.settle()
    assert f"{rival.name} — 🗳 1 ({leaver.name})" in await party.say(fan, "/vote")

    assert f"{leaver.name} has left the game" in await party.insist(leaver, "/leave")
    assert await party.say(fan, "/vote") == "No votes yet."
    assert leaver.name not in party.board.labels
    assert await party.say(fan, "/count") == "7 players · alive: 6"


async def test_a_page_asked_for_from_under_a_picture_comes_as_a_new_message(stage):
    party = await Party.playing(stage, 5)
    picture = party.board
    party.host.press_data("f:guide:classic", picture)
    await stage.settle()
    assert party.host.last(party.group) is not picture
    assert stage.world.errors == []


async def test_erasing_asked_for_from_under_a_picture_is_a_stale_button(stage):
    party = await Party.playing(stage, 5)
    await party.night()
    *_, picture = (message for message in party.group.messages if message.photo)
    press = party.host.press_data("forget:group", picture)
    await stage.settle()
    assert press.text == label(party.host, "bot.stale_button")


async def test_stale_foreign_and_forged_buttons_get_a_private_notice(stage):
    party = await Party.playing(stage, 6)
    (mafioso,), citizen = party.mafia, party.citizens[0]
    prompt = mafioso.last()
    kill = prompt.find_button(citizen.name).data

    foreign = citizen.press_data(kill, citizen.last())
    forged = [mafioso.press_data(data, prompt) for data in (kill + "99", "m:", "m:::::", "f:again:!", "zzz")]
    await stage.settle()
    assert "someone else's" in foreign.text
    assert all("out of date" in press.text or "no longer works" in press.text for press in forged)

    await party.night()
    before = party.transcript
    stale = mafioso.press_data(kill, prompt)
    await stage.settle()
    assert "out of date" in stale.text
    assert party.transcript == before
    assert prompt.labels == ["↩️ Back to the group"]


async def test_awkward_names_stay_text_and_can_be_told_apart(stage):
    hostile = '<b>&lt;</b><a href="x">'
    party = await Party.playing(
        stage, names=[hostile, "Ann", "ann", "\u3164", "\u202eعلي کريمي", "@everyone 🟢"]
    )
    await party.night()
    board = party.board
    assert "1. <b>&lt;</b><a href=…" in board.text
    assert "2. Ann #2\n3. ann #3\n4. Nameless" in board.text
    assert "\u202e" not in board.text
    assert "🟢" not in board.text
    assert "@everyone" not in board.text

    assert "2. Ann #2, 3. ann #3" in await party.say(party.host, "/punish an")
    assert "ann #3" in await party.say(party.host, "/punish ۳")
    assert "علي" in await party.say(party.host, "/punish علی")
    assert "No player matches “<u>”" in await party.say(party.host, "/punish <u>")


async def test_a_target_can_be_a_reply_or_a_mention(stage):
    party = await Party.playing(stage, 6)
    await party.night()
    ann, bob, cyd = party.people[:3]
    assert await party.say(ann, "/punish", reply_to=bob.say("not me!", party.group)) == "Your choice: Bob"
    assert await party.say(ann, "/punish our Cyd", mentions=[cyd]) == "Your choice: Cyd"
    assert "Whom?" in await party.say(ann, "/punish")
    assert "yourself" in await party.say(ann, "/punish Ann")
    assert await party.say(ann, "/punish \u200f٭") == "Your choice: nobody"
    assert "/punish NAME" in await party.say(ann, "/vote Bob")


async def test_two_groups_play_at_once_and_a_person_sits_in_one(stage):
    first, second = await Party.playing(stage, 4), await Party.in_group(stage, 4)
    second.group.add(first.host)
    assert "already in another game" in (await stage.press(first.host, "Join", second.group)).text
    await second.say(second.host, "/start")

    await first.kill(first.citizens[0])
    await second.kill(second.citizens[0])
    await first.lynch(first.mafia[0])
    await second.lynch(second.citizens[0])
    assert "Town wins" in first.board.text
    assert "Mafia wins" in second.board.text


async def test_the_group_learns_nothing_at_night(stage):
    party = await Party.playing(stage, 6)
    board, stranger = party.board, stage.world.person("Zed")
    party.group.add(stranger)
    for command in ("/kill Ann", "/heal Ann", "/whois Ann", "/sleep", "/vote", "/mafia role", "/punish Ann"):
        assert len({await party.say(person, command) for person in party.people}) == 1
    assert await party.say(stranger, "/kill Ann") == await party.say(party.mafia[0], "/kill Ann")

    *early, last = [
        *party.mafia,
        *(person for person in party.town if person is not party.citizens[0]),
        party.citizens[0],
    ]
    for person in early:
        party.tap(person, "sleep")
    await stage.settle()
    assert len(board.history) == 1
    assert party.board is board
    party.tap(last, "sleep")
    await stage.settle()
    assert party.board.text.startswith("Day 1")


async def test_the_mafia_and_the_dead_talk_among_themselves(stage):
    party = await Party.playing(stage, 8)
    (boss, mate), (first, second, witness, *_) = party.mafia, party.citizens
    assert mate.name in boss.received()[1].text
    assert await party.whisper(boss, "psst <b>") == ""
    assert mate.last().text.endswith("(mafia): psst <b>")
    assert "It is night" in await party.whisper(witness, "hello?")
    assert await party.whisper(mate, "/vote") == "No votes yet."
    await party.whisper(boss, f"/kill {first.name}")
    assert f"{first.name} — 🗳 1 ({boss.name})" in await party.whisper(mate, "/vote")
    assert "no votes to show" in await party.whisper(witness, "/vote")

    await party.kill(first)
    assert "talk is in the group" in await party.whisper(boss, "by day")
    await party.lynch(second)
    await party.whisper(first, "boo")
    heard = [person for person in party.people if any("boo" in m.text for m in person.received())]
    assert heard == [second]
    assert [person for person in party.people if any("psst" in m.text for m in person.received())] == [mate]


async def test_the_dead_and_the_night_are_kept_quiet_in_the_games_topic_only(stage):
    party = await Party.playing(stage, 6, forum=True)
    elsewhere, victim, stranger = (
        party.group.open_topic("Other"),
        party.citizens[0],
        stage.world.person("Zed"),
    )
    party.group.add(stranger)

    async def survives(person, text, **details):
        message = person.say(text, party.group, **details)
        await stage.settle()
        return not message.deleted

    assert not await survives(victim, "at night")
    assert not await survives(victim, "/ask am I safe")
    assert await survives(victim, "/list")
    assert await survives(victim, "off topic", topic=elsewhere)
    assert await survives(stranger, "watching")
    await party.kill(victim)
    assert not await survives(victim, "it was him")
    assert await survives(party.living[0], "good morning")


async def test_my_role_is_shown_to_the_presser_alone(stage):
    party = await Party.playing(stage, 8)
    boss, mate = party.mafia
    press = await stage.press(boss, "My role", party.group)
    assert press.alert
    assert press.text.startswith("Mafioso")
    assert mate.name in press.text
    assert (await party.whisper(boss, "/mafia role")).startswith("Mafioso")


async def test_drop_removes_only_those_who_are_really_gone(stage):
    party = await Party.playing(stage, 8)
    asker, gone, blocker = party.citizens[:3]
    assert "still here" in await party.say(asker, f"/drop {gone.name}")
    gone.leave(party.group)
    blocker.block()
    stage.world.faults.add(BadGateway(), "getChatMember")
    assert "nobody is removed" in await party.say(asker, f"/drop {gone.name}")
    assert f"{gone.name} can no longer be reached" in await party.say(asker, f"/drop {gone.name}")
    assert f"{blocker.name} can no longer be reached" in await party.say(asker, f"/drop {blocker.name}")
    assert f"{gone.name} is already out" in await party.say(asker, f"/drop {gone.name}")


async def test_after_the_deal_validate_and_restart_are_votes_unless_from_an_admin(stage):
    party = await Party.playing(stage, 6)
    target = party.citizens[-1]
    assert "1 of 4 needed" in await party.insist(party.host, f"/validate {target.name}")
    admin = stage.world.person("Boss")
    party.group.promote(admin)
    assert f"{target.name} has been removed" in await party.insist(
        admin, f"/validate {target.name}", anonymous=True
    )
    party.dead.append(target)

    for person in party.living[:3]:
        await party.insist(person, "/restart")
    assert "called off" in party.transcript
    assert "1 player\n" in party.board.text
    assert "Join" in party.board.labels


async def test_the_host_extends_twice_and_an_overdue_phase_can_wait_for_timeout(stage):
    party = await Party.playing(stage, 6, options=["auto-timeout 0", "NIGHT-TIME ۶۰"])
    assert "Only the host" in await party.say(party.people[1], "/extend")
    answers = [await party.say(party.host, "/extend") for _ in range(3)]
    assert ["One more minute" in answer for answer in answers] == [True, True, False]
    await stage.wait(179)
    assert "1 second is left" in await party.say(party.people[1], "/timeout")
    await stage.wait(100)
    assert party.board.text.startswith("Night 1")
    await party.say(party.people[1], "/timeout")
    assert party.board.text.startswith("Day 1")


async def test_the_group_hears_its_language_and_each_player_their_own(stage):
    people = [stage.world.person(f"P{code}", language=code) for code in ("fa", "ru", "pt-br", "en")]
    party = Party(stage, people, stage.world.group("Friends", people))
    await party.say(people[0], "/mafia")
    for person in people[1:]:
        await party.say(person, "/register")
    await party.say(people[0], "/start")
    assert party.board.text.startswith("شب ۱")
    headings = [person.last().text.split("\n\n")[1].split()[0].strip("\u200f") for person in people]
    assert headings == ["شب", "Ночь", "Noite", "Night"]
    assert (await party.say(people[1], "/count")).startswith("۴ بازیکن")
    assert (await party.whisper(people[1], "/count")).startswith("4 игрока")
    assert sorted(map(role_of, people)) == ["citizen"] * 3 + ["mafioso"]


async def test_the_detective_hears_that_the_doctor_is_not_mafia(stage):
    party = await Party.playing(stage)
    doctor = party.the("doctor")
    assert f"{doctor.name} is not Mafia" in await party.whisper(
        party.the("detective"), f"/whois {doctor.name}"
    )


async def test_sleep_after_a_choice_says_that_the_choice_stands(stage):
    party = await Party.playing(stage)
    doctor, victim = party.the("doctor"), party.citizens[0]
    await party.whisper(doctor, f"/heal {victim.name}")
    assert f"Your choice stands: {victim.name}." in await party.whisper(doctor, "/sleep")
    [prompt] = [message for message in doctor.received() if "Sleep" in message.labels]
    await party.night(victim)
    assert prompt.text.endswith(f"tonight?\nYour choice: {victim.name}")
    assert "Nobody died" in party.transcript

import random
import re

import pytest

from bot.i18n import LANGUAGES
from bot.sandbox import ApiError, Refuse
from tests.support.players import Party, choice_buttons, label, role_of

TOWN = ["SCENARIO town"]


async def town_with(stage, size, *roles):
    party = await Party.in_group(stage, size, options=TOWN)
    await party.start_with(*roles)
    return party


async def play_at_random(party, seed):
    """Everyone presses whatever choices they are shown, until the game ends."""
    chance, stage = random.Random(seed), party.stage
    again = label(party.host, "mafia.button.play_again")
    for _ in range(400):
        if again in party.board.labels:
            return
        pressed = False
        for person in party.people:
            for message in [party.board, *person.received()]:
                if choices := [button for button in message.buttons if ":do:" in (button.data or "")]:
                    pressed |= message is not party.board
                    # Most follow the crowd, or nobody would ever be lynched.
                    person.press_data(
                        (choices[0] if chance.random() < 0.6 else chance.choice(choices)).data, message
                    )
        # Computer players take one look in a jump, and a game in which no person acts lapses.
        await stage.wait(45 if pressed else 10)
    raise AssertionError("the game did not end")


async def test_sixteen_people_play_a_town_game_by_buttons(stage):
    party = await Party.playing(stage, 16, options=TOWN)
    assert len(set(map(role_of, party.people))) > 8
    while "Play again" not in party.board.labels:
        assert party.board.text.startswith("Night")
        await party.night()
        enemy = next(person for person in party.living if person not in party.town)
        await party.try_and_lynch(enemy)
        assert f"The verdict on {enemy.name}: guilty" in party.transcript
        party.dead += [p for p in party.living if f"{p.name} dies" in party.transcript]
    assert "Town wins" in party.transcript


@pytest.mark.parametrize(
    ("language", "voting"), list(zip(LANGUAGES, ["trial", "runoff", "open"] * 3, strict=False))
)
async def test_a_table_with_computer_players_plays_to_its_end_in_each_language(stage, language, voting):
    party = await Party.in_group(stage, 3, language=language, options=[*TOWN, f"VOTING {voting}", "INTRO 1"])
    await party.say(party.host, "/mafia bots 15")
    await party.say(party.host, "/start")
    await play_at_random(party, language)
    assert "dicedon verify" in party.transcript


async def test_the_longest_names_at_the_largest_table_fit_every_message(stage):
    names = [f"{'@a&<' * 4}ی{chr(0x1F600 + number) * 9}" for number in range(35)]
    party = await Party.playing(stage, names=names, options=[*TOWN, "VOTING open", "REVEAL 1"])
    await party.night()
    for voter, target in zip(party.people[1:], party.people, strict=False):
        party.tap(voter, "vote", target, party.group)
    await stage.wait(300)
    assert party.board.text.count("🗳") == 34
    await stage.wait(60)
    party.dead += [party.people[int(re.search(r"1d34 = (\d+)", party.transcript)[1]) - 1]]
    for person in party.living:
        if "Play again" not in party.board.labels and person not in party.town:
            await party.insist(person, "/leave")
    assert "dicedon verify" in party.transcript
    assert [call for call in stage.world.errors if call.status == 400] == []


async def test_an_acquittal_resumes_the_day_and_a_majority_skips_it(stage):
    party = await town_with(stage, 6, "mafioso")
    await party.night()
    accused, *others = party.people
    for person in others[:2]:
        await party.say(person, "/punish Ann")
    assert "Ann has the floor" in party.board.text
    assert party.board.pinged == {accused}
    heckle = others[0].say("liar", party.group)
    await stage.wait(30)
    assert heckle.deleted
    for person in others:
        await party.say(person, "/mafia innocent")
    assert "not guilty" in party.transcript
    assert accused.name not in party.board.labels
    for person in others[:4]:
        await stage.press(person, "Skip the day", party.group)
    assert party.board.text.startswith("Night 2")


async def test_act_shows_the_pressers_own_choices_to_them_alone(stage):
    party = await town_with(stage, 6, "mafioso", "doctor")
    doctor, other = party.the("doctor"), party.citizens[0]
    await stage.press(doctor, "Act", party.group)
    assert "Whom do you save" in doctor.last(party.group).text
    assert not any("Whom" in message.text for message in other.sees(party.group))
    press = party.tap(doctor, "heal", other, party.group)
    await stage.settle()
    assert press.text == f"Your choice: {other.name}"
    assert f"✓ {other.name}" in doctor.last(party.group).labels


async def test_act_falls_back_to_a_link_to_the_private_prompt(bare_stage):
    stage = bare_stage
    await stage.start()
    party = await town_with(stage, 6, "mafioso", "doctor")
    doctor = party.the("doctor")
    stage.world.faults.add(Refuse(ApiError(400, "BOT_NOT_ADMIN")), "sendMessage")
    old_prompt = doctor.last()
    doctor.follow((await stage.press(doctor, "Act", party.group)).url)
    await stage.settle()
    assert doctor.last() is not old_prompt
    assert choice_buttons(doctor.last(), "heal")


async def test_the_mayor_reveals_by_a_private_button_and_the_blackmailed_are_marked(stage):
    party = await town_with(stage, 8, "mafioso", "blackmailer", "mayor")
    mayor, hushed = party.the("mayor"), party.citizens[0]
    party.tap(party.the("blackmailer"), "kill")
    await party.night(acts={party.the("blackmailer"): ("blackmail", hushed)})
    await stage.press(mayor, "Reveal myself")
    assert "🟢" not in party.board.text
    await stage.confirm(mayor)
    assert f"{mayor.name} 🟢" in party.board.text
    assert f"{hushed.name} 🤐" in party.board.text
    outburst = hushed.say("help", party.group)
    party.tap(mayor, "nominate", hushed, party.group)
    await stage.settle()
    assert outburst.deleted
    assert f"🗳 2 ({mayor.name})" in party.board.text


async def test_the_dead_predict_and_the_ending_says_who_was_right(stage):
    party = await town_with(stage, 6, "mafioso")
    victim = party.citizens[0]
    await party.kill(victim)
    await stage.press(victim, "The town")
    await party.try_and_lynch(party.mafia[0])
    assert f"Predicted it: {victim.name}" in party.transcript


async def test_a_player_who_goes_away_has_a_minute_to_come_back(stage):
    party = await town_with(stage, 7, "mafioso")
    returner, quitter = party.citizens[-2:]
    returner.leave(party.group)
    quitter.block()
    await stage.wait(59)
    assert sum("unless you come back" in message.text for message in returner.received()) == 1
    returner.join(party.group)
    await stage.wait(10)
    assert f"{returner.name} is back" in party.transcript
    assert f"{quitter.name} has left the group or blocked me" in party.transcript
    assert "alive: 6" in await party.say(party.host, "/count")


async def test_a_runoff_says_at_each_step_what_comes_next(stage):
    party = await Party.playing(stage, 5, options=["VOTING runoff"])
    ann, bob, *_ = party.people
    await party.night()
    assert "before a second vote" in party.board.text
    for voter, target in zip(party.people, [bob, ann, ann, ann, bob], strict=True):
        party.tap(voter, "vote", target, party.group)
    await stage.settle()
    for finalist in (ann, bob):
        assert f"between: Ann, Bob.\n⚖️ {finalist.name} has the floor" in party.board.text
        await party.say(finalist, "/mafia rest")
    assert party.board.labels == ["Ann", "Bob", "Nobody", "My role", "Leave"]


async def test_a_neutral_who_dies_is_promised_no_sides_win(stage):
    party = await town_with(stage, 6, "mafioso", "survivor")
    survivor = party.the("survivor")
    await party.kill(survivor)
    assert any("You are dead. What you write" in message.text for message in survivor.received())


async def test_a_mafioso_is_not_told_that_their_only_partner_is_jailed(stage):
    party = await town_with(stage, 7, "mafioso", "mafioso", "jailor")
    free, jailed = party.mafia
    party.tap(party.the("jailor"), "jail", jailed)
    assert await party.whisper(free, "whom do we take?") == ""
    assert not any("whom do we take?" in message.text for message in jailed.received())
    await party.insist(jailed, "/leave")
    assert "Nobody is there" in await party.whisper(free, "anyone?")

"""Godfather, Mafia Nights and Takavar, played by buttons."""

import random
import re

import pytest

from bot.mafia import replay_proof
from tests.support.players import Party, choice_buttons, fix_seeds, label


class Circle(Party):
    """Knows a phase by the buttons on its board."""

    def offers(self, verb):
        return bool(choice_buttons(self.board, verb))

    @property
    def speaker(self):
        mentioned = int(re.search(r"tg://user\?id=(\d+)", self.board.html)[1])
        return next(person for person in self.people if person.id == mentioned)

    def called(self, name):
        return next(person for person in self.people if f"<b>{name}</b>" in person.received()[1].html)

    async def press(self, person, verb, target=None):
        answer = self.tap(person, verb, target, self.group)
        await self.stage.settle()
        return answer.text

    async def press_label(self, person, text, chat=None):
        return (await self.stage.press(person, text, chat)).text

    async def speeches(self):
        while self.offers("done"):
            await self.press(self.speaker, "done")

    async def sleep(self):
        await self.stage.wait(180)

    async def accuse(self, *accused):
        for person in self.people:
            for each in accused:
                self.tap(person, "accuse", each, self.group)
            self.tap(person, "voted", chat=self.group)
        await self.stage.settle()
        while self.offers("rest"):
            await self.press(self.speaker, "rest")


async def first_day(stage, monkeypatch, scenario, size, *options):
    fix_seeds(monkeypatch)
    party = await Circle.playing(stage, size, options=[f"SCENARIO {scenario}", "PICTURES 0", *options])
    await party.speeches()
    await party.sleep()
    return party


def told(person):
    return "\n".join(message.text for message in person.received())


async def test_a_turn_costs_the_group_one_message_and_only_the_speaker_is_heard(stage, monkeypatch):
    party = await first_day(stage, monkeypatch, "godfather", 7)
    speaker, asker, calls = party.speaker, party.host, len(stage.world.calls)
    heckle, speech = asker.say("Liar!", party.group), speaker.say("Hear me out.", party.group)
    assert await party.press(asker, "done") == "It isn't your turn."
    await party.press(asker, "challenge")
    party.tap(speaker, "grant", asker)
    await party.press(speaker, "done")

    assert (heckle.deleted, speech.deleted) == (True, False)
    assert "Challenge: Ann has 30 seconds" in party.board.text
    to_group = [call.method for call in list(stage.world.calls)[calls:] if call.chat_id == party.group.id]
    assert [method for method in to_group if not method.startswith("delete")] == ["sendMessage"]


async def test_the_introduction_night_lets_the_mafia_talk_and_nostradamus_see_before_he_picks(
    stage, monkeypatch
):
    fix_seeds(monkeypatch)
    party = await Circle.playing(stage, 7, options=["SCENARIO godfather"])
    await party.speeches()
    godfather, matador, seer = map(party.called, ("Godfather", "Matador", "Nostradamus"))
    assert "introduction night" in party.board.text
    assert "goes to the rest of the mafia" in godfather.received()[-1].text
    await party.whisper(godfather, "Go for Leon")
    assert "Go for Leon" in told(matador)

    for named in (godfather, matador):
        await party.press_label(seer, named.name)
    finding = f"Mafia among {godfather.name}, {matador.name}: 1"
    assert finding in seer.received()[-1].text
    await party.press_label(seer, "Mafia")
    await party.sleep()
    assert finding in told(seer)


async def test_a_vote_is_taken_back_and_a_card_is_the_drawers_alone(stage, monkeypatch):
    party = await first_day(stage, monkeypatch, "godfather", 9)
    await party.speeches()
    voter, accused = party.host, party.called("Citizen Kane")
    await party.press(voter, "accuse", accused)
    assert await party.press(voter, "accuse", accused) == f"Taken back: {accused.name}"
    await party.accuse(accused)
    for person in party.people:
        party.tap(person, "out", chat=party.group)
    await stage.settle()
    assert await party.press_label(voter, "🃏 2", party.group) == "It isn't your turn."
    await party.press_label(accused, "🃏 2", party.group)
    await stage.wait(45)
    assert f"{accused.name} drew this card" in party.transcript
    assert f"{accused.name} is out of the game" in party.transcript
    assert "no chat and no prediction" in await party.whisper(accused, "I was Kane")


async def test_where_the_dead_may_return_a_line_is_last_words_or_nothing(stage, monkeypatch):
    party = await first_day(stage, monkeypatch, "godfather", 9, "LAST-WORDS all", "CARDS 0")
    await party.speeches()
    accused = party.called("Citizen Kane")
    await party.accuse(accused)
    for person in party.people:
        party.tap(person, "out", chat=party.group)
    await party.whisper(accused, "I was Kane")
    question = accused.last()
    assert question.labels == ["Cancel", "Tell everyone"]
    await stage.press(accused, "Cancel")
    assert question.deleted
    assert "I was Kane" not in party.transcript


async def test_the_midday_sleep_names_no_voter_and_takes_no_typed_vote(stage, monkeypatch):
    fix_seeds(monkeypatch)
    party = await Circle.playing(stage, 9, options=["SCENARIO nights", "PICTURES 0"])
    for _ in range(2):
        await party.sleep()
        await party.speeches()
    ann, bob, cyd, dee = party.people[:4]
    await party.accuse(ann, bob)
    before = party.board.text
    await party.press(cyd, "vote", ann)
    await party.say(dee, "/punish Bob")
    assert party.board.text == before
    await stage.wait(45)
    assert party.transcript.split("The second round:\n")[1].splitlines()[:2] == ["Ann — 🗳 1", "Day 2 ☀️"]


async def test_a_gunner_arms_one_player_who_fires_by_day(stage, monkeypatch):
    party = await first_day(stage, monkeypatch, "takavar", 10, "SPEECH-TIME 0")
    gunner, holder, boss = map(party.called, ("Gunner", "Medic", "Boss"))
    while "Live round" not in gunner.received()[-1].labels:
        await stage.wait(60)
    for step in ("Live round", holder.name, "That's all"):
        await party.press_label(gunner, step)
    await party.sleep()
    party.tap(holder, "fire", boss)
    await stage.confirm(holder)
    assert f"{holder.name} fires at {boss.name}. It is live! Their side: Mafia." in party.transcript


def choices_on(message):
    return [button for button in message.buttons if ":do:" in (button.data or "")]


def tap_at_random(party, rng):
    """A message's first choice makes voters agree, and its last ends a turn."""
    for person in party.people:
        seen = [*person.received()[-3:], *(person.received(party.group)[-2:] if party.group else ())]
        for message in filter(choices_on, seen):
            buttons = choices_on(message)
            for button in dict.fromkeys([buttons[0], rng.choice(buttons), buttons[-1]]):
                person.press_data(button.data, message)


@pytest.mark.parametrize(
    ("scenario", "computers", "in_group"),
    [("godfather", 4, True), ("nights", 6, True), ("takavar", 7, False)],
)
async def test_a_persian_game_ends_within_the_flood_limits_through_restarts(
    stage, monkeypatch, scenario, computers, in_group
):
    fix_seeds(monkeypatch)
    commands = [f"/opt SCENARIO {scenario}", "/opt LEVEL basic", "/opt PACE fast", f"/mafia bots {computers}"]
    if in_group:
        party = await Party.in_group(stage, 3, names=["سارا", "علی", "Mina"], language="fa")
        for command in commands:
            await party.say(party.host, command)
    else:
        party = await Party.in_private(stage, 3, *commands)
    await stage.pace()
    party.host.say("/start", party.group)
    rng, again = random.Random(scenario), label(party.host, "mafia.button.play_again")
    for turn in range(300):
        await stage.wait(12, step=4)
        if again in party.board.labels:
            break
        if turn % 8 == 3:
            await stage.restart()
        tap_at_random(party, rng)
    assert replay_proof(re.search(r"dicedon verify ([\w-]+)", party.transcript)[1]).scenario == scenario
    assert [call for call in stage.world.calls if call.status == 429] == []

"""Quantum Mafia, played by buttons."""

import re

import pytest

from bot.i18n import LANGUAGES, translator
from bot.mafia import Chance, Mode, rules_for
from bot.telegram.mafia.views.chances import chance_table
from bot.telegram.mafia.views.guide import rules_text
from tests.support.players import Party, choice_buttons, fix_seeds, label


def tap(person, verb, chat=None, place=0):
    """On the newest prompt for it, if one is still open."""
    for message in reversed(person.received(chat)):
        if buttons := choice_buttons(message, verb):
            return person.press_data(buttons[place].data, message)
    return None


async def play_round(party):
    for verb in ("inspect", "attack", "sleep"):
        for person in party.people:
            tap(person, verb)
        await party.stage.settle()
    for person in party.people:
        tap(person, "vote", party.group)
    await party.stage.wait(360)


async def play_out(party):
    for _ in range(12):
        if label(party.host, "mafia.button.play_again") not in party.board.labels:
            await play_round(party)


async def test_a_group_finds_its_own_rows_and_plays_to_the_ending(stage, monkeypatch):
    fix_seeds(monkeypatch)
    party = await Party.playing(stage, 7, options=["SCENARIO quantum"])
    numbers = {
        person: re.search(r"secret number is (\d)", "".join(each.text for each in person.received()))[1]
        for person in party.people
    }
    assert sorted(numbers.values()) == list("1234567")
    assert "Alpha Wolf" in party.transcript

    for verb in ("inspect", "attack"):
        for seat, person in enumerate(party.people):
            tap(person, verb, place=seat % 6)  # the next player round the table
    await stage.settle()
    for person, number in numbers.items():
        card = await stage.press(person, label(person, "mafia.button.my_role"), party.group)
        human, wolf, dead = re.findall(r"(\d+)%", card.text)
        assert f"{number}: 🙂 {human}% · 🐺 {wolf}% · 💀 {dead}%" in party.transcript
    assert "If you are the seer, Bob is" in "".join(each.text for each in party.host.received())

    await play_out(party)
    ending = party.transcript.rpartition(" win")[2]
    assert "dicedon verify" in ending
    assert [ending.count(role) > 0 for role in ("Seer", "Second Wolf", "Unobserved")] == [True, True, False]


def test_only_what_is_certain_reads_as_none_or_all():
    chances = [Chance(1, 32_760, 1, 32_759), Chance(2, 32_760, 32_760, 0), Chance(3, 32_760, 0, 32_760)]
    assert (
        chance_table(translator("en"), chances)
        .striptags()
        .endswith("1: 🙂 99% · 🐺 1% · 💀 99% 2: 🙂 0% · 🐺 100% · 💀 0% Out: 3")
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_fit_one_screen_of_a_phone(language):
    t = translator(language)
    rules = rules_text(t, rules_for(Mode.GROUP, {"SCENARIO": "quantum"}))
    assert len(rules.striptags()) < 800

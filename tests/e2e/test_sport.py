"""Sport Mafia as ten people play it online."""

import re

import pytest

from tests.support.moderator import Moderator
from tests.support.players import fix_seeds
from tests.support.russian_games import NAMES, RussianParty
from tests.support.stage import Stage


class Ten(RussianParty):
    def seat(self, person):
        return self.people.index(person) + 1

    def numbered(self, person):
        return f"№{self.seat(person)} {person.name}"

    async def speeches(self, *nominees):
        nominees = list(nominees)
        while speaker := re.search(r"Говорит №(\d+).*выставить", self.board.text):
            speaker = self.people[int(speaker[1]) - 1]
            if nominees:
                await self.press(speaker, self.numbered(nominees.pop(0)))
            await self.press(speaker, "Закончить речь")

    async def aim(self, person, ability, target):
        self.tap(person, ability, target)
        await self.stage.settle()


@pytest.mark.parametrize("in_group", [True, False], ids=["group", "private"])
async def test_a_game_by_buttons_ends_with_its_protocol(stage, monkeypatch, in_group):
    fix_seeds(monkeypatch)
    party = await Ten.dealt(stage, "sport", 10, in_group=in_group)
    don, sheriff, (one, two) = party.the("sport_don"), party.the("sheriff"), party.all("sport_mafioso")
    await party.whisper(don, "Сначала стреляем в Шерифа")
    assert "(мафия): Сначала стреляем в Шерифа" in party.told(one)
    await stage.wait(60)
    await party.speeches(one)
    assert "по единственной кандидатуре не голосуют" in party.transcript

    assert "не передано" in await party.whisper(don, "В кого стреляем?")
    for shooter in (don, one, two):
        await party.aim(shooter, "kill", sheriff)
    await party.aim(don, "seek", sheriff)
    await party.aim(sheriff, "check", don)
    await stage.wait(60)
    assert f"{party.numbered(don)}: чёрная карта" in party.told(sheriff)
    for suspect in (don, one, two):
        await party.press(sheriff, party.numbered(suspect))
    await party.say(sheriff, "Я Шериф, у меня чёрная проверка")
    if in_group:
        assert not next(m for m in party.group.messages if "Я Шериф" in m.text).deleted
    else:
        assert "Я Шериф, у меня чёрная проверка" in party.told(don)
    await party.press(sheriff, "Закончить речь")

    red, living = party.the("sport_citizen"), [person for person in party.people if person is not sheriff]
    await party.speeches(one, two, red)
    for _ in ("vote", "new vote"):
        await party.all_press(living[:4], party.numbered(one))
        await party.all_press(living[4:8], party.numbered(two))
        if "Переголосование" in party.board.text:
            await party.press(living[8], party.numbered(one))
        else:
            await stage.wait(45)
            for tied in (one, two):
                await party.press(tied, "Закончить речь")
    await party.press(one, "Закончить речь")
    await stage.wait(60)
    await party.speeches(two)
    await party.press(two, "Закончить речь")
    await party.aim(don, "kill", red)
    await stage.wait(60)
    await party.press(red, "Закончить речь")
    await party.speeches(don)

    ending = party.transcript.partition("Победа города")[2]
    black = ", ".join(f"№{seat}" for seat in sorted(map(party.seat, (don, one, two))))
    for line in (
        f"№1 выставляет №{party.seat(one)}",
        f"🔫 Выстрел в №{party.seat(sheriff)} ({black.replace('№', '')})",
        f"🎩 Дон: №{party.seat(sheriff)} — Шериф",
        f"⭐ Шериф: №{party.seat(don)} — чёрная карта",
        f"🎯 Лучший ход №{party.seat(sheriff)}: {black}",
        f"🏅 №{party.seat(sheriff)}: +0,5 балла",
        "🗳 Переголосование",
        f"№{party.seat(one)} — 5 голосов (",
        "Промах",
    ):
        assert line in ending


async def test_a_judges_rules_are_the_scenarios_own(stage):
    judge = await Moderator.with_names(stage, NAMES[:10], "SCENARIO sport", language="ru")
    assert "несданный голос уходит в последнего выставленного" in await judge.say("/rules")


async def what_the_don_and_the_group_get(directory, monkeypatch, shots):
    fix_seeds(monkeypatch)
    async with Stage(directory) as stage:
        await stage.start()
        party = await Ten.dealt(stage, "sport", 10)
        don, reds = party.the("sport_don"), party.all("sport_citizen")
        await stage.wait(60)
        await party.speeches()
        began, answers = stage.clock.now(), []
        for shooter, shot in zip(party.all("sport_mafioso"), shots, strict=True):
            await stage.wait(5)
            if shot is not None:
                await party.aim(shooter, "kill", reds[shot])
            answers += [await party.whisper(don, "/vote"), await party.whisper(don, "/mafia")]
        await party.aim(don, "kill", reds[2])
        await stage.wait(55, step=5)
        assert "День 2" in party.board.text
        return answers, [
            (message.deleted, message.labels, [(each.at - began, each.text) for each in message.history])
            for message in (*don.private.messages, *party.group.messages)
            if message.from_bot and message.history[-1].at >= began
        ]


async def test_no_prompt_timing_or_count_tells_the_don_of_the_others_shots(tmp_path_factory, monkeypatch):
    agreed, differed, none = [
        await what_the_don_and_the_group_get(tmp_path_factory.mktemp("game"), monkeypatch, shots)
        for shots in [(0, 0), (0, 1), (None, None)]
    ]
    assert agreed == differed == none
    assert any("В кого стреляете" in text for *_, history in agreed[1] for _, text in history)

"""City Mafia as a Russian chat plays it."""

import pytest

from tests.support.players import fix_seeds
from tests.support.russian_games import RussianParty


@pytest.fixture(autouse=True)
def _same_deal(monkeypatch):
    fix_seeds(monkeypatch)


async def hang(party, voters, candidate):
    await party.all_press(voters, candidate.name)
    await party.stage.wait(45, step=9)
    assert f"Выбор города — {candidate.name}" in party.board.text
    await party.all_press(voters, "👍 Вешаем")


@pytest.mark.parametrize("in_group", [True, False], ids=["group", "private"])
async def test_a_game_by_buttons(stage, in_group):
    party = await RussianParty.dealt(stage, "city", 14, in_group=in_group)
    don, commissar, sergeant, mistress, hobo, kamikaze, maniac, doctor = map(
        party.the,
        ("city_don", "commissar", "sergeant", "mistress", "hobo", "kamikaze", "maniac", "city_doctor"),
    )
    heir, silenced, last = party.all("city_mafioso")

    await party.whisper(sergeant, "Проверь кого-нибудь")
    assert "(полиция): Проверь кого-нибудь" in party.told(commissar)
    await party.choose(heir, hobo.name)
    for person, target in [(don, commissar), (commissar, don), (hobo, commissar), (mistress, silenced)]:
        await party.choose(person, target.name)
    await party.choose(doctor, doctor.name)
    await stage.wait(60, step=10)
    assert (
        f"{commissar.name} — жертва этой ночи. Роль: 🕵 Комиссар Каттани. Ночной гость: 🎩 Дон."
        in party.transcript
    )
    assert f"Кто ещё приходил: {don.name}" in party.told(hobo)
    assert f"Проверка Комиссара: {don.name} — 🎩 Дон" in party.told(sergeant)
    assert party.all("commissar") == sorted([commissar, sergeant], key=party.people.index)

    await party.whisper(commissar, "Это был Дон")
    await party.choose(commissar, "Передать всем")
    assert "Это был Дон" in party.transcript

    await stage.wait(60, step=10)
    if in_group:
        assert "нельзя ни говорить, ни голосовать" in await party.press(silenced, don.name)
    voters = [person for person in party.people if person not in (commissar, silenced, don)]
    await hang(party, voters, don)
    assert f"Теперь семью возглавляет {heir.name}" in party.told(last)

    await party.choose(sergeant, "🔫 Стрелять", heir.name)
    await party.choose(maniac, silenced.name)
    await stage.wait(60, step=10)
    assert "Ночной гость: 🕵 Комиссар Каттани." in party.transcript
    assert "Ночной гость: 🔪 Маньяк." in party.transcript
    await stage.wait(60, step=10)
    await hang(party, [person for person in voters if person not in (heir, kamikaze)], kamikaze)
    await party.press(kamikaze, maniac.name)
    assert f"{kamikaze.name} уходит не в одиночку" in party.transcript

    await party.choose(sergeant, "🔫 Стрелять", last.name)
    await stage.wait(60, step=10)
    assert "Победа города" in party.transcript


async def test_35_players_keep_their_deadlines_within_telegrams_limits(stage):
    party = await RussianParty.dealt(stage, "city", 35, paced=True)
    began = stage.clock.now()
    await stage.wait(3, step=0.25)
    assert all("побеждаете" in party.told(person) for person in party.people), "every card has come"
    candidate = party.the("lucky")
    others = [person for person in party.people if person is not candidate]

    async def press_one_by_one(people, label):
        for person in people:
            person.press(label, party.group)
            await stage.wait(0.8)

    async def until(text):
        while text not in party.board.text:
            await stage.wait(1)
        return stage.clock.now() - began

    # The last voter keeps each vote open to its deadline.
    talking = await until("Самое время обсудить")
    voting = await until("За кого голосуем")
    await press_one_by_one(others, candidate.name)
    confirming = await until("Точно вешаем")
    await press_one_by_one(others[1:], "👍 Вешаем")
    night = await until("Ночь 2")
    await stage.wait(3, step=1)
    for person in party.all("city_mafioso"):
        person.press(party.the("hobo").name)
        await stage.wait(1)
    day = await until("День 2")

    lengths = [talking, voting - talking, confirming - voting, night - confirming, day - night]
    assert lengths == [pytest.approx(seconds, abs=4) for seconds in (60, 60, 45, 30, 60)]
    assert [call.method for call in stage.world.calls if call.status == 429] == []
    assert "👍 Вешаем — 🗳 33" in party.transcript
    assert "Роль: 🍾 Бомж" in party.transcript

"""Whole games at a table, each in the language of those who play it."""

from tests.support.moderator import Moderator

NEXT, DAWN, NOBODY = "table.button.next", "table.button.dawn", "mafia.button.nobody"


async def test_an_evening_of_godfather_in_a_cafe(stage):
    names = ["سارا", "علی", "مریم", "رضا", "نگار", "امیرحسین", "پریسا", "کیان", "الهام", "بابک", "شیرین"]
    sara, _, maryam, watson, leon, kane, constantine, godfather, matador, saul, nostradamus = names
    table = await Moderator.with_names(stage, names, "SCENARIO godfather", language="fa")
    t = table.t
    await table.deal_by_hand(
        watson=watson,
        leon=leon,
        kane=kane,
        constantine=constantine,
        godfather=godfather,
        matador=matador,
        saul=saul,
        nostradamus=nostradamus,
    )
    await table.tap_first()
    assert "نوبت معارفه" in table.to_say[0]
    assert not table.offers("table.button.challenge")
    await table.tap("table.button.end_round", NEXT, godfather, matador, sara, "table.button.show_answer")
    assert table.text.endswith(t.number(1))  # the Godfather looks like town to him
    await table.tap("table.button.seen", "table.button.uncover", "mafia.faction.town")
    await table.to_day()

    await table.tap_first()
    assert f"نوبت صحبت: ۳. {maryam}" in table.text
    await table.tap("table.button.challenge", leon)
    await stage.wait(40)
    assert table.text.startswith(f"🔔 {maryam}")
    await table.tap(f"چالش {leon}", "table.button.end_round")
    assert "حد نصاب: ۵ رأی از ۱۰" in table.text
    await table.count(4, 2)
    assert t.plain("mafia.news.no_defendants") in table.to_say

    await table.to_day("mafia.choice.leaders_kill", kane, watson, None, saul, None)
    assert "شهر استعلام وضعیت می‌خواهد" in table.text
    await table.count(5)
    assert "استعلام وضعیت، خارج‌شده‌ها" in table.text
    await table.tap("table.button.no_speeches")
    await table.count(1, 0, 5, 0, 0, 0, 0, 4)
    assert t.plain("mafia.news.defendants", names=f"{maryam}، {matador}") in table.to_say
    await table.tap_first()
    assert "دفاعیه" in table.to_say[0]
    await table.tap(f"نفر بعد: {matador}", NEXT)
    await table.count(4, 3)
    # Whichever card she draws, it falls on the two other Citizens.
    while not table.offers(NEXT):
        await table.tap_first()
    assert f"کارت حرکت آخر {maryam}" in "".join(table.said + table.to_say)
    assert table.said.count("همه چشم‌ها را ببندند.") == ("تغییر چهره" in table.text)

    slaughter = "mafia.choice.sixth_sense", watson, "🩺 " + t.plain("roles.watson.name")
    await table.to_day(*slaughter, None, None, matador, kane)
    assert "سلاخی" in table.text
    assert t.plain("mafia.dawn.revived", name=kane) in table.to_say
    await table.count(0)
    await table.tap_first()
    for _ in range(4):
        await table.foul(godfather)
    await table.tap("table.yes.expulsion", "table.button.finish")
    assert t.plain("mafia.ending.town") in table.history
    assert f"اخطار: {godfather} ×۴" in table.history


async def test_a_sport_game_before_a_club_judge(stage):
    names = ["Аня", "Борис", "Вера", "Глеб", "Даша", "Егор", "Женя", "Зоя", "Илья", "Кира"]
    no = {seat: f"№{seat} {name}" for seat, name in enumerate(names, 1)}
    table = await Moderator.with_names(stage, names, "SCENARIO sport", language="ru")
    await table.deal_by_hand(sheriff=no[1], mafioso=(no[8], no[9]), don=no[10])

    async def nominate(*seats):
        """One from each speaker in turn."""
        await table.tap_first()
        for seat in seats:
            await table.tap("table.use.nominate", no[seat])
            assert not table.offers("table.use.nominate")
            await table.tap_first()
        assert "Выставлены: " + ", ".join(no[seat] for seat in seats) in table.text
        await table.tap("table.button.end_round")

    await table.tap(NEXT, "table.button.start_clock")
    await stage.wait(60)
    assert table.text.startswith("🔔")
    assert no[10] not in table.text
    await table.to_day()

    await nominate(8, 2, 3)
    await table.count(3, 3)
    assert f"Прощальная минута. Говорит {no[3]}" in table.text
    await table.tap("table.button.undo", f"{no[8]}: 3", "4", f"{no[2]}: 3", "4")
    assert f"{no[3]}: 2" in table.text  # those who did not vote
    await table.count()
    await table.tap_first()
    assert table.to_say == [f"{no[8]}, слово в свою защиту: 30 сек."]
    await table.tap("table.button.end_round")
    await table.count(5)
    assert "Нужно голосов: 6 из 10" in table.text
    await table.count(5)

    pages = await table.night(no[2], no[1], no[10])
    assert "Мафия выходит на охоту" in pages[1]
    assert "Жест: кивните" in pages[3]
    assert "Жест: 👎" in pages[5]
    await table.tap(DAWN, no[8], no[9], no[10])
    await table.tap_first()
    assert table.to_say == [f"{no[2]}, ваше последнее слово: 60 сек."]
    await table.tap(NEXT)

    await nominate(8, 9)
    await table.count(6)
    await table.tap("table.button.no_speeches")
    await table.to_day(None, no[3], no[9])
    await table.tap_first()
    for _ in range(4):
        await table.foul(no[9])
    await table.tap("table.yes.expulsion", "table.use.nominate", no[10], "table.button.end_round")
    await table.tap("table.button.finish")
    protocol = table.history
    assert all(fact in protocol for fact in ("Лучший ход", "Промах", f"Фолы: {no[9]} ×4"))

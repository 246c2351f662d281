import re
from html import unescape

import pytest
from sqlalchemy import text

from bot.i18n import LANGUAGES, translator
from bot.sandbox import BadGateway
from tests.support.bidi import DIRECTIONS, backwards, on_screen
from tests.support.dicing import Table, load_dice, table_fixture  # noqa: F401
from tests.support.rows import all_rows, connection_to

ORDER = "/init Ann =18, Ogre =12 hp 59, Bo =7"
DAY = 24 * 3600


async def track(table, order=ORDER, person=None, chat=None, **details):
    """Gives the board."""
    person, chat = person or table.ann, chat or table.group
    (rolled,) = await table.stage.say(person, order, chat, **details)
    await table.stage.press(person, rolled.labels[0], rolled)
    return person.last(chat)


def rows(board):
    return [line for line in board.text.splitlines() if line.startswith(("⚔️", "🏁", "▶️", "▫️"))]


def moment(board):
    current = next(line for line in rows(board) if line.startswith("▶️"))
    return int(re.search(r"Round (\d+)", board.text)[1]), current.partition(" · ")[2].partition("  ")[0]


def seen(message, direction):
    return on_screen(message.html.replace("\ufe0f", ""), direction)


def fight_key(stage, chat):
    return stage.bot.services.keys.hash("fight", chat.id, 0)


async def test_a_whole_fight(table, monkeypatch):
    stage, ann, bo, group = table.stage, table.ann, table.bo, table.group
    load_dice(monkeypatch, 10, 13, 4, 11)
    order = await table.ask("/init Ambush:\nBo-1\nGoblin +2 x2 hp 7\nBrom =14")
    assert order.text.splitlines() == [
        "📜 Ambush",
        "1. Goblin 1: 1d20 + 2 = 15 ❤️ 7/7",
        "2. Brom: 14",
        "3. Bo: 1d20 - 1 = 9",
        "4. Goblin 2: 1d20 + 2 = 6 ❤️ 7/7",
    ]
    assert not any(row.expires_at for row in all_rows(stage.data_dir)["records"])
    await stage.restart()
    await stage.press(ann, "Track", order)
    board = ann.last(group)
    assert (order.buttons, board.labels) == ([], ["Back", "Next", "🎲 Join"])
    assert (await stage.press(bo, "Join", board)).text.startswith("You are in as Bo.")
    assert (await stage.press(table.seat("Cy"), "Join", board)).text.startswith("You rolled 11.")

    assert (await table.ask("/init next")).text == "▶️ Turn: Brom\nRound 1 · then Cy"
    fallen = await table.ask("/init hp gob 1 -9, goblin 2 -2")
    assert fallen.text == "Goblin 1: −9  💀 0/7\nGoblin 2: −2  ❤️ 5/7"
    await stage.press(ann, "Remove Goblin 1", fallen)
    assert "already" in (await stage.press(ann, "Remove Goblin 1", fallen)).text
    assert (await table.ask("/init add Goblin =20")).text == "➕ Goblin 3: 20"
    await stage.press(ann, "Next", board)
    await stage.press(ann, "Next", board)
    call = ann.last(group)
    assert (call.text, call.pinged) == ("▶️ Turn: Bo\nRound 1 · then Goblin 2", {bo})
    await table.ask("/init hp -3", bo)
    await stage.press(bo, "Next", call)
    await stage.restart()
    await stage.press(ann, "Next", board)
    assert rows(board) == [
        "⚔️ Ambush · Round 2",
        "▶️ 20 · Goblin 3",
        "▫️ 14 · Brom",
        "▫️ 11 · Cy",
        "▫️ 9 · Bo  🩸 3",
        "▫️ 6 · Goblin 2  ❤️ 5/7",
    ]
    assert rows(await table.ask("/init", bo)) == rows(board)
    await stage.press(ann, "Back", board)
    assert moment(board) == (1, "Goblin 2")

    next_data = board.find_button("Next").data
    assert (await table.ask("/init end")).text == "🏁 The fight ended in round 1."
    assert (rows(board)[0], board.buttons) == ("🏁 The fight ended in round 1.", [])
    assert (await table.forge(ann, next_data, board)).text == "That fight is over."
    assert (await table.ask("/init next")).text.startswith("No fight is tracked here.")
    left = all_rows(stage.data_dir)
    assert (left["outbox"], [row for row in left["records"] if row.id == fight_key(stage, group)]) == ([], [])


async def test_an_empty_tracker_fills_as_players_join(table, monkeypatch):
    ann, bo, board = table.ann, table.bo, await track(table, "/init")
    assert (await table.stage.press(ann, "Next", board)).text == "Nobody is in the fight yet."
    load_dice(monkeypatch, 5, 6, 7)
    assert (await table.ask("/init add Thorin +2 hp 20", bo)).text == "➕ Thorin: 1d20 + 2 = 7 ❤️ 20/20"
    assert (await table.ask("/init join +9", ann)).text == "➕ Ann: 1d20 + 9 = 15"
    assert (await table.ask("/init join +10", bo)).text == "Thorin: 1d20 + 10 = 17 (was 7)"
    assert rows(board) == ["⚔️ Round 1", "▶️ 17 · Thorin  ❤️ 20/20", "▫️ 15 · Ann"]
    assert (await table.ask("/init next", bo)).pinged == {ann}


async def test_a_player_given_by_username_is_mentioned_on_their_turn_only(table):
    board = await track(table, "/init Ogre =9, Thorin @bo_the_bard =5, Wolf =1")
    assert not any(message.pinged for message in table.bo.received(table.group))
    assert (await table.ask("/init next")).pinged == {table.bo}
    await table.ask("/init set Wolf @bo_the_bard")
    assert (await table.ask("/init next", table.bo)).pinged == {table.bo}
    assert rows(board)[-1] == "▶️ 1 · Wolf"


async def test_a_player_takes_the_character_that_was_listed_for_them_but_no_monster(table):
    bo, cy, board = table.bo, table.seat("Cy"), await track(table, "/init Ogre =99 hp 9, Brom =98, Lia =0")
    await table.stage.press(bo, "Join", board)
    assert (await table.ask("/init join brom", bo)).text.startswith("You are in as Brom.")
    for person, name in ((cy, "Ogre"), (cy, "Brom"), (bo, "Lia")):
        assert "or an admin" in (await table.ask(f"/init join {name}", person)).text
    assert (await table.ask("/init join Lia =5", cy)).text == "Lia: 5 (was 0)"
    assert [(await table.ask("/init next")).pinged for _ in range(2)] == [{bo}, {cy}]
    assert len(rows(board)) == 4


async def test_the_board_speaks_the_groups_saved_language_or_else_its_makers(table):
    board = await track(table, person=table.seat("Катя", language="ru"))
    table.group.promote(table.ann)
    assert (await table.ask("/init next")).text.startswith("▶️ Ходит Ogre")
    await table.ask("/opt LANG de")
    assert (await table.ask("/init next")).text.startswith("▶️ Am Zug: Bo")
    assert board.labels[1] == "Weiter"


async def test_next_on_the_board_sends_a_message_only_to_mention_someone(table):
    stage, ann, board = table.stage, table.ann, await track(table, "/init Ogre =9, Wolf =5, Ann =1")
    assert ((await stage.press(ann, "Next", board)).text, ann.last(table.group)) == ("Turn: Wolf", board)
    await stage.press(ann, "Next", board)
    assert ann.last(table.group).pinged == {ann}
    await stage.press(ann, "Next", ann.last(table.group))
    assert ann.last(table.group).text == "▶️ Turn: Ogre\nRound 2 · then Wolf"


async def test_a_suggestion_gives_an_order_that_can_be_tracked_and_changes_a_fight(table):
    ann, stage, order = table.ann, table.stage, await table.ask("/init Ann 15, Bo 12")
    await stage.press(ann, "Ann =15", order)
    await stage.press(ann, "Track", order)
    board = ann.last(table.group)
    await stage.press(ann, "Wolf =13", await table.ask("/init add Wolf 13"))
    assert rows(board)[1:] == ["▶️ 15 · Ann", "▫️ 13 · Wolf", "▫️ 12 · Bo"]


async def test_a_fallen_monsters_turn_offers_its_removal_but_a_players_does_not(table):
    board = await track(table)
    fallen = await table.ask("/init hp Ann 5, Ann -5, Ogre -60")
    call = await table.ask("/init next")
    assert (fallen.labels, call.labels) == (["Remove Ogre"], ["Next", "Remove Ogre"])
    await table.stage.press(table.ann, "Remove", call)
    assert moment(board) == (1, "Bo")
    assert (await table.ask("/init next")).labels == ["Next"]


async def test_rights(table):
    stage, bo, cy = table.stage, table.bo, table.seat("Cy")
    order = await table.ask(ORDER, cy)
    assert (await stage.press(bo, "Track", order)).text.startswith("Only whoever rolled")
    await stage.press(cy, "Track", order)
    board = cy.last(table.group)
    for command in (
        "hp Ogre -7",
        "remove Ogre",
        "set Ogre =1",
        "hp Bo -1, Ogre -1",
        "add Wolf",
        "next",
        "back",
        "end",
    ):
        assert "or an admin" in (await table.ask(f"/init {command}", bo)).text
    for label in ("Next", "Back"):
        assert "or an admin" in (await stage.press(bo, label, board)).text
    assert len(board.history) == 1

    await table.ask("/init hp Bo 9", bo)
    table.group.promote(bo)
    await table.ask("/init hp Ogre -7", bo)
    table.group.promote(table.ann, anonymous=True)
    await table.ask("/init add Wolf =1 x2", anonymous=True)
    assert rows(board)[2:4] == ["▫️ 12 · Ogre  ❤️ 52/59", "▫️ 7 · Bo  ❤️ 9/9"]
    assert len(rows(board)) == 6


async def test_a_second_order_joins_the_fight_or_replaces_it_as_its_maker_chooses(table):
    stage, ann, board = table.stage, table.ann, await track(table)
    wolves, others, theirs = [
        await table.ask(f"/init {names}", person)
        for names, person in (("Wolf =15, Ogre =1", ann), ("Rat =2, Bat =1", ann), ("Imp, Elf", table.bo))
    ]
    for order, person in ((wolves, ann), (others, ann), (theirs, table.bo)):
        assert (await stage.press(person, "Track", order)).alert
    assert "or an admin" in (await stage.press(table.bo, "New fight", theirs)).text
    for _ in range(2):
        ann.press("Add to the fight", wolves)
    await stage.settle()
    assert [row.split(" · ")[1][:6] for row in rows(board)[1:]] == ["Ann", "Wolf", "Ogre  ", "Bo", "Ogre 2"]
    next_data = board.find_button("Next").data
    await stage.press(ann, "New fight", others)
    assert rows(ann.last(table.group)) == ["⚔️ Round 1", "▶️ 2 · Rat", "▫️ 1 · Bat"]
    assert (await table.forge(ann, next_data, board)).text == "That fight is over."
    assert board.text.startswith("🏁")


async def test_each_topic_and_private_chat_has_its_own(table):
    topics = [table.group.open_topic(name) for name in ("Cave", "Tower")]
    boards = [await track(table, topic=topic) for topic in topics]
    boards += [await track(table), await track(table, chat=table.ann.private)]
    assert (await table.ask("/init next", topic=topics[1])).topic == topics[1]
    for _ in range(2):
        await table.stage.press(table.ann, "Next", boards[3])
    assert [moment(board)[1] for board in boards] == ["Ann", "Ogre", "Ann", "Bo"]


@pytest.mark.parametrize("workers", [1, 2])
async def test_changes_at_the_same_moment_all_count(bare_stage, request, logs, workers):
    stage = bare_stage
    await (
        stage.start_workers(request.getfixturevalue("postgres_url"))
        if workers > 1
        else stage.start(webhook=True)
    )
    table = Table(stage, logs)
    players = [table.seat(f"Player {letter}") for letter in "ABCDEFGH"]
    order = await table.ask(ORDER)
    table.group.promote(table.bo)
    for person in (table.ann, table.bo):
        person.press("Track", order)
    await stage.wait(4, step=2)
    [board] = [message for message in table.ann.received(table.group) if "🎲 Join" in message.labels]
    for person in players:
        person.press("Join", board)
        table.ann.say("/init hp Ogre -1", table.group)
    await stage.wait(4, step=2)
    assert len(rows(board)) == 12
    assert "❤️ 51/59" in board.text
    for person in [table.ann, table.bo] * 6:
        person.press("Next", board)
    await stage.wait(4, step=2)
    assert (moment(board)[0], rows(board)[2][0]) == (2, "▶")

    await table.stage.say(table.ann, "/init next", table.group)
    await stage.wait(4, step=2)
    call = table.ann.last(table.group)
    presses = [person.press("Next", call) for person in (table.ann, table.bo)]
    await stage.wait(4, step=2)
    assert rows(board)[4][0] == "▶"
    assert sum("That turn is over" in (press.text or "") for press in presses) == 1
    assert [event for event in logs if event["log_level"] == "error"] == []


async def test_a_repeated_update_counts_once_even_after_a_restart(table):
    stage, board = table.stage, await track(table)
    for command in ("/init hp Ogre -7", "/init next", "/init add Wolf =1", "/init end"):
        await table.ask(command)
        seen = [(message, message.text) for message in table.ann.received(table.group)]
        await stage.restart()
        stage.world.updates.repeat()
        await stage.settle()
        assert [(message, message.text) for message in table.ann.received(table.group)] == seen
    assert "52/59" in board.text


async def test_what_telegram_did_not_take_is_sent_after_a_restart(table):
    stage, board = table.stage, await track(table)
    stage.world.faults.add(BadGateway(), chat_id=table.group.id)
    await stage.say(table.ann, "/init next", table.group)
    await stage.restart()
    await stage.wait(5, step=1)
    assert moment(board) == (1, "Ogre")
    assert table.ann.last(table.group).text.startswith("▶️ Turn: Ogre")


async def test_a_deleted_board_comes_back_with_the_next_change(table):
    table.group.owner.delete(await track(table))
    answers = await table.stage.say(table.ann, "/init hp Ogre -9", table.group)
    assert ["50/59" in answer.text for answer in answers if answer.buttons] == [True]


async def test_a_fight_follows_its_group_into_a_supergroup(table):
    stage, ann = table.stage, table.ann
    basic = stage.world.group("Old", [ann, table.bo], basic=True)
    await stage.press(ann, "Next", await track(table, chat=basic))
    group = basic.migrate()
    await stage.settle()
    [board] = ann.received(group)
    assert moment(board) == (1, "Ogre")
    await stage.press(ann, "Next", board)
    assert moment(board) == (1, "Bo")
    kept = all_rows(stage.data_dir)
    assert fight_key(stage, basic) not in {row.id for row in kept["records"]} | {
        row.room for row in kept["outbox"]
    }


async def test_a_fight_is_sealed_and_goes_fourteen_days_after_its_last_use(table):
    stage, ann, board = table.stage, table.ann, await track(table, "/init Zebulon =3, Ann =1")
    await stage.wait(13 * DAY)
    await stage.press(ann, "Next", board)
    on_disk = b"".join(path.read_bytes() for path in stage.data_dir.iterdir())
    assert not any(secret.encode() in on_disk for secret in ("Zebulon", str(ann.id), str(table.group.id)))
    await stage.wait(14 * DAY - 1)
    assert fight_key(stage, table.group) in {row.id for row in all_rows(stage.data_dir)["records"]}
    await stage.wait(1)
    assert (await stage.press(ann, "Next", board)).text == "That fight is over."
    await stage.wait(600)
    left = all_rows(stage.data_dir)
    assert (left["outbox"], [row for row in left["records"] if row.expires_at]) == ([], [])


@pytest.mark.parametrize("damage", ["unsealable", "another shape"])
async def test_a_damaged_fight_silences_nothing_and_gives_way_to_a_new_one(table, damage):
    stage, board = table.stage, await track(table)
    if damage == "unsealable":
        with connection_to(stage.data_dir) as connection:
            connection.execute(text("UPDATE records SET sealed = x'00' WHERE expires_at IS NOT NULL"))
    else:
        await stage.bot.services.database.transact(
            lambda tx: tx.records.put("fight", table.group.id, 0, value=[1])
        )
    assert (await table.ask("/init next")).text.startswith("No fight")
    assert (await stage.press(table.ann, "Next", board)).text == "That fight is over."
    assert (await table.ask("/roll d1")).text == "1d1 = 1"
    fresh = await track(table)
    assert (fresh is not board, moment(fresh)) == (True, (1, "Ann"))


async def test_a_hurried_fight_stays_within_the_flood_limits_and_leaves_room_for_dice(bare_stage, logs):
    stage = bare_stage
    stage.world.flood.enabled = True
    await stage.start(send_rate=30)
    table = Table(stage, logs)
    board = await track(table)
    await stage.wait(5, step=1)
    delays = []
    for _ in range(10):
        for _ in range(4):
            table.ann.press("Next", board)
            await stage.wait(3, step=1)
        asked = stage.clock.now()
        roll = table.bo.say("/roll d20", table.group)
        while not any(message.reply_to is roll for message in table.bo.received(table.group)):
            await stage.wait(1)
        delays.append(stage.clock.now() - asked)
    await stage.wait(60, step=3)
    assert moment(board) == (14, "Ogre")
    assert stage.world.flood.refusals == 0
    assert max(delays) <= 10


async def test_forty_long_names_fit_and_stay_text(table):
    names = ", ".join(f"{'<b>/ب' * 8}{letter} =999999 hp 999999 x20 @{letter * 32}" for letter in "ab")
    board = await track(table, f"/init {names}")
    assert board.text.count("999999/999999") == 40
    assert not board.pinged
    assert {span.type for span in board.content.spans} <= {"bold", "italic", "code", "expandable_blockquote"}


@pytest.mark.parametrize("data", ["t:", "t:x:y:0:0", "t:n:y:z:0", "t:n:a:b:c:d", "i:track:1:x"])
async def test_forged_data_changes_nothing(table, data):
    board = await track(table)
    assert (await table.forge(table.ann, data, board)).text == "This button no longer works."
    assert len(board.history) == 1


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("End +2, Ann", "End: 1d20 + 2"),
        ("Back Guard +2, Ann", "Back Guard: 1d20 + 2"),
        ("Set +2, Ann", "Set: 1d20 + 2"),
        ("Adda +2, Ann", "Adda: 1d20 + 2"),
        ("end of turn", "— end the fight"),
        ("nxt", "That is one name."),
        ("Ann +3, Bo 2", "I took “Bo 2” as a name."),
        ("ХП огр -7", "Nobody in this fight is called “огр”."),
        ("hp Ogre", "Give a name and an amount."),
        ("join 15", "/init join +15"),
        ("add Wolf 15", "/init add Wolf =15"),
    ],
)
async def test_what_only_looks_like_a_change_leaves_the_fight_alone(table, typed, answer):
    board = await track(table)
    assert answer in (await table.ask(f"/init {typed}")).text
    assert len(board.history) == 1


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_guides_examples_work(table, language):
    t, master = translator(language), table.seat("Master", language=language)
    order, *changes = (
        unescape(example)
        for key in ("fight.order.guide", "fight.error.no_amount", "fight.guide")
        for example in re.findall("<code>(.*?)</code>", t(key))
    )
    board = await track(table, f"{order}, {changes[0].split()[2]}", master)
    assert changes[-1] == "/init end"
    for change in sorted(changes[:-1], key=lambda example: "remove" in example):
        before = board.text
        answers = await table.stage.say(master, change, table.group)
        assert board.text != before or any(change.split()[2] in answer.text for answer in answers), change
        assert not any("<pre>" in answer.html or answer.text.endswith("?") for answer in answers), change
    await table.ask(changes[-1], master)
    assert "🏁" in board.text


@pytest.mark.parametrize("direction", DIRECTIONS)
async def test_persian_names_read_in_order_in_either_language(table, monkeypatch, direction):
    arash, ogre = backwards("آرش"), backwards("غول")
    load_dice(monkeypatch, 9)
    dara = table.seat("دارا", language="fa")
    board = await track(table, "/init آرش+۳، غول =-1 hp ۵۹", dara)
    order = dara.received(table.group)[0]
    assert seen(order, direction) == [f"1d20 + 3 = 12 :{arash} .1", f"59/59 ❤ -1 :{ogre} .2"]
    change = await table.ask("/init hp غول -۷", dara)
    assert seen(change, direction) == [f"52/59 ❤  −7 :{ogre}"]
    assert seen(board, direction)[1:3] == [f"{arash} · 12 ▶", f"52/59 ❤  {ogre} · -1 ▫"]

    board = await track(table, "/init آرش =12 hp 5, Bo =3", chat=table.ann.private)
    assert seen(board, direction)[1] == f"▶ 12 · {arash}  ❤ 5/5"

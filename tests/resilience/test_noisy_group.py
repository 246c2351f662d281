"""With pacing on, what others do in a group costs its game neither time nor messages."""

import pytest

from bot.sandbox import Delay, Hang
from tests.support.players import NAMES, Party
from tests.support.rows import all_rows

FLOOD = ["/mafia", "/list", "/roll d20", "/extend", "/register", "/mafia rules", "/timeout", "/ask Why?"]


def outsider_in(party, **details):
    outsider = party.stage.world.person("Outsider", **details)
    outsider.join(party.group)
    return outsider


def public_since(group, moment):
    return [m for m in group.messages if m.from_bot and not m.receiver and m.history[-1].at >= moment]


def first_shown(group, heading):
    return next((m.date for m in group.messages if m.from_bot and m.text.startswith(heading)), None)


async def paced_night(stage, **details):
    party = await Party.in_group(stage, 6, options=["NIGHT-TIME 30"], **details)
    await stage.wait(60)
    await stage.pace()
    await party.say(party.host, "/start")
    return party


@pytest.mark.parametrize("who", ["outsider", "player"])
async def test_asking_for_the_board_again_and_again_moves_no_deadline(stage, who):
    party = await paced_night(stage)
    asker, began = outsider_in(party) if who == "outsider" else party.host, stage.clock.now()
    for _ in range(12):
        asker.say("/mafia", party.group)
        party.people[1].say("/mafia")
        await stage.wait(3, step=1)
    assert 30 <= first_shown(party.group, "Day 1") - began <= 34


async def test_an_outsider_keeps_no_deserted_game_open(stage):
    party = await Party.in_group(stage, 2)
    outsider = outsider_in(party)
    await stage.wait(29 * 60)
    await party.say(outsider, "/mafia")
    await stage.wait(61)
    assert "I have closed the game" in party.transcript


@pytest.mark.parametrize("place", ["admin bot", "plain bot", "older server"])
async def test_an_outsiders_game_commands_are_answered_to_them_alone(stage, place):
    stage.world.knows_ephemeral = place != "older server"
    party = await paced_night(stage, bot_admin=place != "plain bot", privacy=False)
    outsider = outsider_in(party)
    await stage.wait(5, step=1)
    since = stage.clock.now()
    for command in ("/mafia", "/list", "/extend", "/register"):
        outsider.say(command, party.group)
    await stage.wait(10, step=1)
    assert public_since(party.group, since) == []
    alone = [m for m in outsider.received(party.group) if m.receiver] or outsider.received()
    assert len(alone) == 4
    assert "A game is under way" in alone[0].text


async def test_an_outsiders_dice_show_three_times_a_minute_and_then_to_them_alone(stage):
    party = await paced_night(stage)
    outsider = outsider_in(party)
    for _ in range(7):
        outsider.say("/roll d20", party.group)
        await stage.wait(2, step=1)
    rolls = [message for message in outsider.received(party.group) if "1d20" in message.text]
    assert [message.receiver for message in rolls] == [None] * 3 + [outsider] * 4
    assert "Only you see this" in rolls[-1].text


async def test_a_players_list_does_not_queue_behind_dice(stage):
    party = await Party.playing(stage, 6)
    await party.night()
    await stage.pace()
    party.tap(party.host, "vote", None, party.group)
    for person in party.people * 8:
        person.say("/roll d20", party.group)
    for _ in range(3):
        await stage.wait(20, step=1)
        asked = party.host.say("/list", party.group)
        await stage.wait(4, step=1)
        assert any(message.reply_to is asked for message in party.group.messages)
    assert stage.world.flood.refusals == 0


@pytest.mark.parametrize("cycle", [("/mafia", "/leave"), ("/mafia", "/restart"), ("/mafia", "/opt")])
async def test_lobbies_opened_and_dropped_in_turn_leave_no_queue_for_the_next(stage, cycle):
    await stage.pace()
    pests = [stage.world.person(name) for name in NAMES[:3]]
    zoe = stage.world.person("Zoe")
    group = stage.world.group("Friends", [*pests, zoe])
    longest = 0
    for number in range(60):
        for command in cycle:
            pests[number % 3 if "/leave" in cycle else 0].say(command, group)
        await stage.wait(2)
        longest = max(longest, sum(row.waiting for row in all_rows(stage.data_dir)["outbox"]))
    assert longest <= 8
    await stage.wait(30, step=2)
    pests[0].say("/leave", group)
    zoe.say("/mafia", group)
    await stage.wait(15, step=1)
    assert "1. Zoe" in [message for message in zoe.received(group) if message.buttons][-1].text


async def test_a_chat_that_takes_no_messages_stores_only_a_few_however_much_happens(stage):
    party, hang = await Party.playing(stage, 9), Hang()
    stage.world.faults.add(hang, chat_id=party.group.id, method="sendMessage", times=None)
    for target in party.people[1:] * 8:
        await stage.say(party.host, f"/validate {target.name}")
        await stage.confirm(party.host)
    assert sum(row.waiting for row in all_rows(stage.data_dir)["outbox"]) == 20
    await party.night(party.citizens[-1])
    hang.release()
    await stage.settle()
    assert "was killed" in party.transcript
    assert party.board.text.startswith("Day 1")


async def test_five_newcomers_play_a_whole_game_through_a_flood_and_a_hanging_chat(stage):
    await stage.pace()
    world = stage.world
    people = [world.person(name, started=False) for name in NAMES[:5]]
    party = Party(stage, people, world.group("Friends", people))
    outsider, stranger = outsider_in(party, started=False), world.person("Stranger")
    stuck, hang = world.group("Stuck", [stranger]), Hang()
    world.faults.add(hang, "getChatMember", chat_id=stuck.id, times=None)
    world.faults.hook = lambda call: (
        Delay(0.1) if call.method in ("getChatMember", "sendChatAction") else None
    )
    rolls, seconds = [], 0

    async def noise_until(happened, *, within):
        nonlocal seconds
        for _ in range(within):
            seconds += 1
            outsider.say(FLOOD[seconds % len(FLOOD)], party.group)
            stranger.say("/mafia", stuck)
            roller = world.person("Roller")
            roller.say("/roll d6")
            await stage.wait(1, step=0.125)
            rolls.append(bool(roller.received()))
            if happened():
                return
        pytest.fail(f"not within {within} s")

    def link_for_the_host():
        return next((b.url for m in party.group.messages if m.reply_to is opened for b in m.buttons), None)

    opened = party.host.say("/mafia", party.group)
    await noise_until(link_for_the_host, within=5)
    party.host.follow(link_for_the_host())
    lobby = next(message for message in party.group.messages if "Join" in message.labels)
    presses = [person.press("Join", lobby) for person in people[1:]]
    await noise_until(lambda: all(press.url for press in presses), within=2)
    for person, press in zip(people[1:], presses, strict=True):
        person.follow(press.url)
        await stage.settle()
    party.host.say("/opt NIGHT-TIME 30", party.group)
    party.host.say("/opt DAY-TIME 45", party.group)
    await noise_until(lambda: seconds >= 20, within=20)
    party.host.press("Start", party.group)
    await noise_until(lambda: first_shown(party.group, "Night 1"), within=8)
    began, victim = stage.clock.now(), party.citizens[0]
    party.tap(party.mafia[0], "kill", victim)
    await noise_until(lambda: first_shown(party.group, "Day 1"), within=35)
    party.dead.append(victim)
    party.tap(party.town[0], "vote", party.mafia[0], party.group)
    await noise_until(lambda: "Town wins" in party.transcript, within=50)

    assert 70 <= stage.clock.now() - began <= 80
    assert all(rolls)
    assert world.flood.refusals == 0
    world.faults.clear()
    hang.release()
    await stage.wait(180, step=10)


async def test_an_outsiders_fight_gets_no_more_of_a_games_minute_than_their_dice(stage):
    party = await paced_night(stage)
    outsider, since = outsider_in(party), stage.clock.now()
    await stage.wait(5, step=1)
    (order,) = await stage.say(outsider, "/init @some_one +1, @other_one +2", party.group)
    outsider.press("Track", order)
    for _ in range(14):
        await stage.wait(2, step=1)
        outsider.say("/init next", party.group)
    sent = [call for call in stage.world.calls if call.at >= since and call.chat_id == party.group.id]
    assert sum("_one" in call.params.text("text") for call in sent) == 3

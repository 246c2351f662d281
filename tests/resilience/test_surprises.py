import pytest

from bot.sandbox import ApiError, BadGateway, Refuse
from bot.telegram.mafia.narrator import Narrator
from tests.support.players import Party
from tests.support.rows import all_rows, rows_about_games

CHAT_LOST = "I can no longer post in the group"


@pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
async def test_an_unreadable_update_blocks_nothing(stage, webhook):
    await stage.restart(webhook=webhook)
    ann = stage.world.person("Ann")
    message = ann.say("hello").to_json()
    for body in (
        {"message": message | {"forward_origin": {"type": "new"}}},
        {"message": 5},
        {"new_kind": {}},
    ):
        stage.world.updates.inject(body)
    ann.say("/roll d6")
    await stage.settle()
    assert "d6" in ann.last().text
    assert stage.world.updates.pending == 0


async def test_a_repeated_update_counts_once_even_after_a_restart(stage):
    party = await Party.playing(stage, 5)
    await party.say(party.host, "/extend")
    stage.world.updates.repeat()
    await stage.restart()
    stage.world.updates.repeat()
    await stage.settle()
    assert "240 seconds are left" in await party.say(party.host, "/timeout")

    await stage.say(party.host, "/roll d6")
    stage.world.updates.repeat()
    await stage.settle()
    assert sum("d6" in message.text for message in party.host.received()) == 1


async def test_a_repeated_update_does_not_count_in_its_senders_next_game(stage):
    first, second = [await Party.in_group(stage, 3) for _ in range(2)]
    rover = first.people[1]
    await stage.say(rover, "/leave")
    leaving = stage.world.updates.log[-1]
    rover.join(second.group)
    await second.say(rover, "/register")
    await stage.restart()
    stage.world.updates.repeat(leaving)
    assert "4 players" in await second.say(rover, "/count")


@pytest.mark.parametrize("announced", [True, False], ids=["announced", "found-by-sending"])
async def test_a_game_and_its_options_follow_a_group_that_becomes_a_supergroup(stage, announced):
    party = await Party.in_group(stage, 5, basic=True)
    await party.say(party.group.owner, "/opt DAY-TIME 99")
    await party.say(party.host, "/start")
    if not announced:
        party.group.reaches_bot = stage.world.updates.push = lambda *_: None
    party.group = party.group.migrate()
    vars(stage.world.updates).pop("push", None)
    await party.kill(party.citizens[0])
    assert party.transcript.count("was killed") == 1
    await party.lynch(party.mafia[0])
    assert "Town wins" in party.transcript
    assert rows_about_games(stage.data_dir) == {}
    party.dead.clear()
    await party.say(party.host, "/mafia")
    for person in party.people[1:]:
        await party.say(person, "/register")
    await party.say(party.host, "/start")
    await party.night()
    assert "99 seconds are left" in await party.say(party.host, "/timeout")


@pytest.mark.parametrize(
    "trouble",
    [
        lambda group: group.kick_bot(),
        lambda group: group.mute_bot(),
        *(
            lambda group, error=error: group.world.faults.add(Refuse(error), chat_id=group.id, times=None)
            for error in (
                ApiError(403, "the group chat was deleted"),
                ApiError(400, "chat not found"),
                ApiError(400, "have no write access to the chat"),
                ApiError(400, "TOPIC_CLOSED"),
            )
        ),
    ],
    ids=["kicked", "muted", "deleted", "not-found", "no-access", "general-topic-closed"],
)
async def test_a_game_whose_group_is_lost_ends_and_tells_its_players(stage, trouble):
    party = await Party.playing(stage, 4)
    trouble(party.group)
    await stage.wait(180)
    assert [sum(CHAT_LOST in m.text for m in person.received()) for person in party.people] == [1] * 4
    assert rows_about_games(stage.data_dir) == {}


async def test_a_groups_options_go_when_the_bot_does(stage):
    before = all_rows(stage.data_dir)
    party = await Party.in_group(stage, 2)
    await party.say(party.group.owner, "/opt DAY-TIME 99")
    assert len(all_rows(stage.data_dir)["records"]) == len(before["records"]) + 1
    party.group.kick_bot()
    await stage.settle()
    assert all_rows(stage.data_dir) == before


async def test_a_roll_where_the_bot_is_muted_is_explained_in_private(stage):
    ann = stage.world.person("Ann")
    group = stage.world.group("Quiet", [ann])
    group.mute_bot()
    await stage.say(ann, "/roll@dicedon_bot d6", group)
    assert "not allowed to post" in ann.last().text


async def test_a_player_whose_account_is_deleted_holds_up_nobody_and_can_be_dropped(stage):
    party = await Party.playing(stage, 7)
    gone = party.citizens[-1]
    await party.night()
    gone.delete_account()
    await stage.wait(360 + 180, step=60)
    assert party.board.text.startswith("Day 2")
    await party.say(party.host, f"/drop {gone.name}")
    assert not any(gone.name in label for label in party.board.labels)


async def test_a_deleted_board_is_posted_again_at_its_next_change(stage):
    party = await Party.playing(stage, 5)
    await party.night()
    party.group.owner.delete(party.board)
    await party.say(party.people[1], "/punish Ann")
    board = party.board
    assert board.text.startswith("Day 1")
    await party.say(party.people[2], "/punish Ann")
    assert party.board is board
    assert "Bob, Cyd" in board.text


async def test_a_game_whose_topic_is_closed_goes_on_in_the_main_thread(stage):
    people = [stage.world.person(name) for name in ("Ann", "Bob", "Cyd", "Dee", "Eli")]
    party = Party(
        stage, people, stage.world.group("Forum", people, forum=True, bot_admin=False, privacy=False)
    )
    topic = party.group.open_topic("Games")
    for person, command in zip([*people, party.host], ["/mafia", *["/register"] * 4, "/start"], strict=True):
        await party.say(person, command, topic=topic)
    assert party.board.topic == topic
    party.group.close_topic(topic)
    await party.kill(party.citizens[0])
    assert party.board.topic is None
    await party.lynch(party.mafia[0])
    assert "Town wins" in party.transcript


async def test_an_anonymous_admin_can_roll_and_referee_but_not_sit(stage):
    party = await Party.in_group(stage, 4)
    owner = party.group.owner
    assert "d6" in await party.say(owner, "/roll d6", anonymous=True)
    await party.say(owner, "/register", anonymous=True)
    assert "4 players" in await party.say(party.host, "/count")
    await party.say(owner, "/start", anonymous=True)
    assert party.board.text.startswith("Night 1")


async def test_a_second_poller_is_reported_and_outlasted(bare_stage, logs):
    await bare_stage.start()
    ann = bare_stage.world.person("Ann")
    await bare_stage.world.updates.poll(0, 100, 0)
    ann.say("/roll d6")
    await bare_stage.wait(15)
    assert ["another copy" in event["event"] for event in logs if event["log_level"] == "error"] == [True]
    assert len(ann.received()) == 1


async def test_polling_starts_even_if_the_old_webhook_is_not_removed_at_the_first_try(stage):
    await stage.restart(webhook=True)
    stage.world.faults.add(BadGateway(), "deleteWebhook")
    await stage.restart()
    await stage.wait(1)
    assert await stage.say(stage.world.person("Ann"), "/roll d6")


async def test_what_waited_under_a_revoked_token_is_sent_under_the_next(stage):
    party = await Party.playing(stage, 5)
    stage.world.faults.add(Refuse(ApiError(401)), times=None)
    await party.night()
    assert stage.bot.services.api.token_refused.is_set()
    assert "Day 1" not in party.transcript
    stage.world.faults.clear()
    stage.world.token += "-new"
    await stage.restart()
    assert party.board.text.startswith("Day 1")


async def test_a_game_that_raises_is_ended_with_an_apology_and_the_rest_go_on(bare_stage, logs, monkeypatch):
    await bare_stage.start()
    broken, sound = [await Party.playing(bare_stage, 5) for _ in range(2)]
    screens = Narrator.screens
    monkeypatch.setattr(
        Narrator,
        "screens",
        lambda self, room, only: 1 / 0 if room.chat_id == broken.group.id else screens(self, room, only),
    )
    await bare_stage.wait(180)
    assert broken.host.last(broken.group).text.startswith("Sorry")
    left = [message for chat in (None, broken.group) for message in broken.host.received(chat)]
    assert not any(button.data for message in left for button in message.buttons)
    assert [event["event"] for event in logs if event["log_level"] == "error"] == ["game failed"]
    await sound.lynch(sound.mafia[0])
    assert "Town wins" in sound.transcript
    assert rows_about_games(bare_stage.data_dir) == {}

"""From one game to the next, and all that is kept meanwhile."""

import json

import pytest

from tests.support.players import Party
from tests.support.rows import all_rows

HOUR = 3600
ORDER = "/init Ann =18, Ogre =12 hp 59, Thorin @cyd_plays =7"


def kept(stage):
    """The text of every record and queued message, unsealed with the bot's key, by row."""
    keys, rows = stage.bot.services.keys, all_rows(stage.data_dir)
    records = {row.id: keys.unseal(row.sealed, row.id).decode() for row in rows["records"]}
    # The bot's own notes: its menus' digests, and that an update has been counted.
    return {key: text for key, text in records.items() if isinstance(json.loads(text), dict)}


def indexes_of(stage, subject):
    keys, records = stage.bot.services.keys, kept(stage)
    kinds = ("score", "rematch", "next game", "fight")
    return {kind for kind in kinds if keys.hash("index", kind, subject) in records}


def is_named(stage, person):
    text = " ".join(kept(stage).values())
    return str(person.id) in text or f'"{person.name}"' in text or bool(indexes_of(stage, person.id))


async def win_for_the_town(party):
    """With one mafioso: the Doctor saves the victim, the Detective finds the killer, and the day ends it."""
    [mafioso], victim = party.mafia, party.citizens[0]
    acts = {party.the("doctor"): ("heal", victim), party.the("detective"): ("check", mafioso)}
    await party.night(victim, acts)
    await party.lynch(mafioso)
    party.dead.clear()
    return mafioso


async def newcomer(party, name="Zoe", **details):
    person = party.stage.world.person(name, **details)
    person.join(party.group)
    await party.stage.settle()
    return person


async def test_a_latecomer_is_called_once_and_joins_from_the_call(stage):
    party = await Party.playing(stage, 6)
    zoe = await newcomer(party, language="ru")
    await party.say(zoe, "/join")
    assert "/stopwaiting" in (await stage.press(zoe, "Call me next game", party.group)).text
    await win_for_the_town(party)
    assert zoe.received() == []
    await party.say(party.host, "/game")
    [call] = zoe.received()
    assert call.text == "🔔 Идёт набор в новую игру: Friends"
    await stage.press(zoe, call.labels[0])
    assert "Zoe" in party.board.text
    await party.say(zoe, "/flee")
    await party.say(party.host, "/restart")
    assert [message for message in zoe.received() if "🔔" in message.text] == [call]


@pytest.mark.parametrize("undoing", ["/stopwaiting", "/forget", "12 hours", "kicked"])
async def test_who_is_not_called_or_not_let_in(stage, undoing):
    party = await Party.in_group(stage, 1)
    zoe = await newcomer(party)
    await party.say(zoe, "/nextgame")
    if undoing == "12 hours":
        await stage.wait(12 * HOUR)
    elif undoing == "kicked":
        party.group.kick(zoe)
    else:
        await party.whisper(zoe, undoing)
    await party.say(party.host, "/flee")
    await party.say(party.host, "/game")
    if undoing == "kicked":
        await stage.press(zoe, "Join")
        assert "Zoe" not in party.board.text
    else:
        assert not any(message.buttons for message in zoe.received())


async def test_someone_who_never_started_the_bot_gets_on_the_list_by_link(stage):
    party = await Party.playing(stage, 4)
    zoe = await newcomer(party, started=False)
    [offer] = await stage.say(zoe, "/next", party.group)
    zoe.follow(offer.buttons[0].url)
    await stage.settle()
    assert indexes_of(stage, zoe.id) == {"next game"}


async def test_play_again_calls_the_players_and_keeps_the_score(stage):
    party = await Party.playing(stage, 6)
    ann, bob, *_ = party.people
    doctor, detective = party.the("doctor"), party.the("detective")
    first = await win_for_the_town(party)
    ending = party.transcript
    assert f"Best check: {detective.name} (1 enemy found)" in ending
    assert f"Best save: {doctor.name} (1 life)" in ending
    assert f"Won 0 of 1: {first.name}\n" in ending
    await stage.press(bob, "Play again", party.group)
    assert not any("🔔" in message.text for message in bob.received())
    party.people = [bob, *(person for person in party.people if person is not bob)]
    for person in party.people[1:]:
        await stage.press(person, "Join")
    await party.say(bob, "/forcestart")
    second = await win_for_the_town(party)
    score = await party.say(ann, "/stats")
    assert score.startswith("📊 Tonight: 2 games — Town 2\nWon 2 of 2: ")
    assert second is not first
    assert {first.name, second.name} == set(score.split("Won 1 of 2: ")[1].splitlines()[0].split(", "))
    assert await party.whisper(ann, "/stats") == score


async def test_a_private_rematch_keeps_roles_options_computer_players_and_score(stage):
    party = await Party.in_private(stage, 2, "/mafia bots 3", "/opt REVEAL 1", "/opt PACE fast")
    ann, bob = party.people
    for played in (1, 2):
        await party.whisper(ann, "/start")
        while "Play again" not in " ".join(ann.last().labels):
            await stage.wait(60)
        assert f"Tonight: {played} game" in party.transcript
        await stage.press(ann, "Play again")
        assert "rematch" in bob.last().text
        await stage.press(bob, "Join")
        assert "5 players" in party.board.text
    assert "REVEAL 1" in await party.whisper(ann, "/opt")


async def full_evening(stage, **group_details):
    """A group with one of everything that is kept."""
    party = await Party.in_group(stage, 6, **group_details)
    ann, bob, *_ = party.people
    party.group.promote(bob)
    await party.say(bob, "/setup save Friday")
    await party.say(ann, "/start")
    await win_for_the_town(party)
    await party.say(ann, "/nextgame")
    await party.say(bob, "/opt REVEAL 1")
    [rolled] = await stage.say(ann, ORDER, party.group)
    await stage.press(ann, rolled.labels[0], rolled)
    assert indexes_of(stage, ann.id) == {"score", "rematch", "next game", "fight"}
    return party


async def test_all_that_is_kept_is_sealed_and_expires_as_promised(stage):
    party = await full_evening(stage)
    on_disk = b"".join(path.read_bytes() for path in stage.data_dir.iterdir())
    secrets = ["Friday", "Thorin", "cyd_plays", '"Ann"', str(party.host.id), str(-party.group.id)]
    assert [secret for secret in secrets if secret.encode() in on_disk] == []
    await stage.wait(12 * HOUR - 60)
    assert "Tonight: 1 game" in await party.say(party.host, "/stats")
    await stage.wait(660, step=60)
    assert indexes_of(stage, party.host.id) == {"fight"}
    assert not is_named(stage, party.people[1])
    await stage.wait(14 * 24 * HOUR - 12 * HOUR)
    keys = stage.bot.services.keys
    assert kept(stage).keys() == {keys.hash(name, party.group.id) for name in ("options", "setups")}


async def test_forget_takes_one_person_out_of_everything(stage):
    party = await full_evening(stage)
    ann, bob, *_ = party.people
    [answer] = await stage.say(ann, "/forget")
    assert not answer.buttons
    assert not is_named(stage, ann)
    assert is_named(stage, bob)
    board = next(message for message in reversed(bob.received(party.group)) if "Ogre" in message.text)
    assert "Ann" not in board.text
    assert "Ann" not in await party.say(bob, "/stats")
    assert "cyd_plays" in " ".join(kept(stage).values())
    await stage.say(stage.world.person("Cee", username="Cyd_Plays"), "/forget")
    assert "cyd_plays" not in " ".join(kept(stage).values())
    assert indexes_of(stage, "cyd_plays") == set()


@pytest.mark.parametrize("way", ["/forget", "removal", "removal after an upgrade"])
async def test_a_groups_data_is_erased_whole(stage, way):
    party = await full_evening(stage, basic="upgrade" in way)
    ann, bob, *_ = party.people
    if way == "/forget":
        await party.say(bob, way)
        assert "admins" in (await stage.press(ann, "Erase", party.group)).text
        assert is_named(stage, ann)
        await stage.press(bob, "Erase", party.group)
    else:
        if "upgrade" in way:
            party.group = party.group.migrate()
            assert "Tonight: 1 game" in await party.say(ann, "/stats")
        party.group.kick_bot()
        await stage.settle()
    assert kept(stage) == {}
    assert all_rows(stage.data_dir)["outbox"] == []


async def test_an_evening_that_never_stops_still_ends(stage):
    party = await Party.in_group(stage, 6)
    for games in (1, 2, 3, 1):
        await party.say(party.host, "/start")
        await win_for_the_town(party)
        assert f"Tonight: {games} game" in await party.say(party.host, "/stats")
        await stage.wait(10 * HOUR)
        for person in party.people:
            await stage.press(person, "Play again", party.group)


async def test_two_workers_keep_one_score_and_forget_together(bare_stage, postgres_url, logs):
    stage = bare_stage
    await stage.start_workers(postgres_url)
    party = await Party.playing(stage, 4)
    await stage.wait(2)
    await party.insist(party.mafia[0], "/leave")
    await stage.wait(2)
    assert "Tonight: 1 game" in await party.say(party.host, "/stats")
    for person in party.people:
        person.say("/forget")
    await stage.wait(2)
    assert await party.say(party.host, "/stats") == "📊 Tonight: 1 game — Town 1"
    assert [event for event in logs if event["log_level"] == "error"] == []

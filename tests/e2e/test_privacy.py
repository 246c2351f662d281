import base64
import json
import logging
import sys

import pytest
import structlog

from bot.logs import configure_logging
from bot.sandbox import ApiError, BadGateway, DropConnection, Refuse
from tests.support.players import Party

FIRST_ID, GROUP_ID = 7_654_321_980, -1_009_876_543_219
NAME, USERNAME, TEXT, RESULT = "Zebulon", "marker_handle", "xyzzyplugh", "918273645"


@pytest.fixture
def debug_logging(capsys, monkeypatch):
    for hook in ("excepthook", "unraisablehook"):
        monkeypatch.setattr(sys, hook, getattr(sys, hook))
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    yield lambda: configure_logging("debug")
    structlog.reset_defaults()
    logging.captureWarnings(False)


def markers(world):
    numbers = [GROUP_ID, *range(FIRST_ID, FIRST_ID + 8)]
    texts = [NAME, USERNAME, TEXT, RESULT, world.token, *(str(abs(number)) for number in numbers)]
    return [
        *(text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16-le")),
        *(base64.b64encode(text.encode())[:8] for text in (NAME, TEXT)),
        # SQLite would keep a number of this size in six bytes.
        *(number.to_bytes(6, signed=True) for number in numbers),
    ]


def found_in(data, world):
    return [marker for marker in markers(world) if marker in data]


async def test_no_marker_reaches_the_logs_or_the_data_folder(bare_stage, debug_logging, capsys, monkeypatch):
    debug_logging()
    stage, world = bare_stage, bare_stage.world
    await stage.start()
    people = [world.person(f"{NAME}{n}", username=f"{USERNAME}{n}", id=FIRST_ID + n) for n in range(8)]
    party = Party(stage, people, world.group(TEXT, people, id=GROUP_ID))

    def on_disk():
        return b"".join(path.read_bytes() for path in stage.data_dir.rglob("*") if path.is_file())

    faults = [BadGateway(), DropConnection(), Refuse.flood(1), Refuse(ApiError(400, f"{TEXT} {FIRST_ID}"))]
    commands = [
        f'/roll d1+{RESULT} "{TEXT}"',
        f"/roll {TEXT}",
        f"/ask {TEXT}",
        f"/pick {TEXT}, {NAME}",
        f"/{TEXT}",
    ]
    for fault in faults:
        for command in commands:
            world.faults.add(fault, "sendMessage")
            people[0].say(command, party.group)
            await stage.wait(30)
    world.faults.clear()
    query = people[0].inline(f'd1+{RESULT} "{TEXT}"')
    world.updates.inject({"message": {"text": TEXT, "from": {"id": FIRST_ID, "first_name": NAME}}})
    await stage.settle()
    query.choose()
    logging.getLogger("aiogram").error("%s", TEXT, exc_info=ValueError(world.token))

    await party.say(people[0], "/mafia")
    for person in people[1:]:
        await party.say(person, "/register")
    await party.say(people[0], "/start")
    world.faults.add(BadGateway(), chat_id=party.mafia[1].id, times=None)
    await party.whisper(party.mafia[0], TEXT)
    mid_game = on_disk()
    world.faults.clear()
    await stage.wait(30)
    assert TEXT in party.mafia[1].last().text

    def fail(*_arguments):
        raise KeyError(f"{NAME} {FIRST_ID} {TEXT}")

    monkeypatch.setattr("bot.hosting.change.step", fail)
    await party.whisper(people[0], "/sleep")
    assert "Sorry" in party.transcript
    await stage.stop()

    output = capsys.readouterr()
    events = {json.loads(line)["event"] for line in output.out.splitlines()}
    assert events >= {"usage", "call failed", "unreadable update", "library", "game failed"}
    assert len(mid_game) > 50_000
    assert found_in((output.out + output.err).encode(), world) == []
    assert found_in(mid_game, world) == found_in(on_disk(), world) == []
    assert found_in(party.transcript.encode(), world), "the search itself must be able to find a marker"

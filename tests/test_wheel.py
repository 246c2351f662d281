import asyncio
import subprocess
import sys
import zipfile
from pathlib import Path

from aiohttp import ClientSession

from bot.i18n import translator
from bot.settings import LOOPBACK
from tests.support.players import NAMES, Party, choice_buttons
from tests.support.ports import free_port

ROOT = Path(__file__).parents[1]


def unpacked_wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
        return folder / "site", set(wheel.namelist())


async def pictures_of_a_game(stage):
    """Five people lynch the mafioso on the first day. The bot is another process, so each step is awaited."""
    people = [stage.world.person(name) for name in NAMES[:5]]
    party, pictures = Party(stage, people, stage.world.group("Friends", people)), {}

    def note_pictures():
        pictures.update({each.photo.data: None for each in party.group.messages if each.photo})

    def has_buttons(person, verb, chat=None):
        return any(choice_buttons(message, verb) for message in person.received(chat))

    stage.world.watchers.add(note_pictures)
    party.host.say("/mafia", party.group)
    for person in people[1:]:
        person.say("/register", party.group)
    party.host.say("/start", party.group)
    await stage.until(lambda: pictures and all(has_buttons(person, "sleep") for person in people))
    for person in people:
        party.tap(person, "sleep")
    await stage.until(lambda: has_buttons(party.host, "vote", party.group))
    [mafioso] = party.mafia
    for person in people:
        party.tap(person, "vote", None if person is mafioso else mafioso, party.group)
    await stage.until(lambda: "dicedon verify" in party.transcript)
    note_pictures()
    return set(pictures)


async def test_the_wheel_runs_outside_the_checkout_with_its_languages_pages_and_pictures(
    bare_stage, tmp_path
):
    site, packed = unpacked_wheel(tmp_path)
    assets = {path for path in (ROOT / "bot").rglob("*.*") if "__pycache__" not in path.parts}
    assert {path.relative_to(ROOT).as_posix() for path in assets} <= packed

    world = bare_stage.world
    port = free_port()
    settings = {"BOT_TOKEN": world.token, "TELEGRAM_API_URL": bare_stage.api_url, "PORT": str(port)}
    environment = {**settings, "SEND_RATE": "0", "DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": str(site)}
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "run", cwd=tmp_path, env=environment
    )
    try:
        dara = world.person("دارا", language="fa")
        dara.say("/roll ۲د۱")
        dara.say("/list")
        await bare_stage.until(lambda: len(dara.received()) == 2)
        answers = [message.text for message in dara.received()]
        assert answers == ["2d1 = 2", translator("fa").plain("mafia.no_game")]
        async with (
            ClientSession() as session,
            session.get(f"http://{LOOPBACK}:{port}/manual?lang=fa") as page,
        ):
            assert 'dir="rtl"' in await page.text()
        drawn = {(ROOT / f"bot/pictures/{name}.jpg").read_bytes() for name in ("night", "dawn", "town")}
        assert drawn <= await pictures_of_a_game(bare_stage)
    finally:
        bot.terminate()
        await bot.wait()

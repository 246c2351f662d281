import asyncio
import subprocess
import sys
import zipfile
from pathlib import Path

from aiohttp import ClientSession

from bot.i18n import translator
from bot.settings import LOOPBACK
from tests.support.ports import free_port

ROOT = Path(__file__).parents[1]


def unpacked_wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
        return folder / "site", set(wheel.namelist())


async def test_the_wheel_runs_outside_the_checkout_and_answers_in_persian(bare_stage, tmp_path):
    site, packed = unpacked_wheel(tmp_path)
    assets = {path for path in (ROOT / "bot").rglob("*.*") if "__pycache__" not in path.parts}
    assert {path.relative_to(ROOT).as_posix() for path in assets} <= packed

    world = bare_stage.world
    port = free_port()
    settings = {"BOT_TOKEN": world.token, "TELEGRAM_API_URL": bare_stage.api_url, "PORT": str(port)}
    environment = {**settings, "DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": str(site)}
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
    finally:
        bot.terminate()
        await bot.wait()

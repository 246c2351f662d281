import gc
import shutil
import ssl
from functools import cache
from unittest.mock import patch

import pytest
import uvloop
from structlog.testing import capture_logs

from tests.support.added_scenario import depot  # noqa: F401
from tests.support.browser import browser, open_page  # noqa: F401
from tests.support.postgres import postgres, postgres_url  # noqa: F401


def pytest_asyncio_loop_factories(config, item):
    """The loop that `dicedon run` uses."""
    return {"uvloop": uvloop.new_event_loop}


@pytest.fixture(scope="session", autouse=True)
def thrift():
    """Spares each bot from reading the root certificates, and the collector from walking aiogram."""
    gc.freeze()
    gc.set_threshold(20_000)
    with patch.object(ssl, "create_default_context", cache(ssl.create_default_context)):
        yield


@pytest.fixture
def logs():
    with capture_logs() as events:
        yield events


@pytest.fixture
async def bare_stage(tmp_path):
    """The sandbox with no bot yet."""
    # Imported here so that tests of the pure cores do not wait for aiogram.
    from tests.support.stage import Stage

    async with Stage(tmp_path / "data") as stage:
        yield stage


@pytest.fixture(scope="session")
async def used_stage(tmp_path_factory):
    """A bot has run on it once. Making the tables and setting the menus is most of a first start."""
    from tests.support.stage import Stage

    with capture_logs():
        async with Stage(tmp_path_factory.mktemp("used") / "data") as stage:
            await stage.start()
    return stage


@pytest.fixture
async def stage(bare_stage, used_stage, logs):
    """A running bot. The test fails if it logs an error or sends anything that Telegram would refuse."""
    shutil.copytree(used_stage.data_dir, bare_stage.data_dir)
    for name, by_language in vars(used_stage.world.profile).items():
        getattr(bare_stage.world.profile, name).update(by_language)
    await bare_stage.start()
    yield bare_stage
    assert [event for event in logs if event["log_level"] in ("error", "critical")] == []
    assert [event for event in logs if event.get("failure") == "rejected"] == []

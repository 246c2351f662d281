import gc
import ssl
from functools import cache
from unittest.mock import patch

import pytest
from structlog.testing import capture_logs

from tests.support.added_scenario import depot  # noqa: F401
from tests.support.browser import browser, open_page  # noqa: F401
from tests.support.postgres import postgres, postgres_url  # noqa: F401


@pytest.fixture(scope="session", autouse=True)
def thrift():
    """Spares each bot from reading the root certificates, and the collector from walking aiogram."""
    gc.freeze()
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


@pytest.fixture
async def stage(bare_stage, logs):
    """A running bot. The test fails if it logs an error or sends anything that Telegram would refuse."""
    await bare_stage.start()
    yield bare_stage
    assert [event for event in logs if event["log_level"] in ("error", "critical")] == []
    assert [event for event in logs if event.get("failure") == "rejected"] == []

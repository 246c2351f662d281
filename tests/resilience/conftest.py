import pytest

from tests.support.players import fix_seeds
from tests.support.postgres import postgres, postgres_url  # noqa: F401


@pytest.fixture(autouse=True)
def repeatable_deals(monkeypatch):
    fix_seeds(monkeypatch)

import pytest

from tests.support.players import fix_seeds


@pytest.fixture(autouse=True)
def repeatable_deals(monkeypatch):
    fix_seeds(monkeypatch)

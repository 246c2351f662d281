import pytest

from bot.settings import Settings
from bot.store.opening import open_database
from tests.support.postgres import database_settings


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """An empty data folder, or the address of an empty database."""
    return tmp_path if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
def settings(place):
    return Settings.model_construct(
        **database_settings(place) if isinstance(place, str) else {"data_dir": place}
    )


@pytest.fixture
def database(settings):
    with open_database(settings) as database:
        yield database

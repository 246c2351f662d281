"""Gives the bot the scenario of `tests/mafia/added` for one test."""

import pytest

from bot.i18n import _catalogue
from bot.mafia import SCENARIOS
from tests.mafia.added.lines import LINES
from tests.mafia.added.scenario import DEPOT


@pytest.fixture
def depot(monkeypatch):
    monkeypatch.setitem(SCENARIOS, DEPOT.id, DEPOT)
    for key, text in LINES.items():
        monkeypatch.setitem(_catalogue("en", key.partition(".")[0]).forms, key, (text,))

"""Computer players with the grand town's powers that name no target."""

from itertools import count

import pytest

from bot.mafia import Act, Level, Option, SetComputers, Start
from bot.mafia.model.events import Announced, Dawn
from bot.mafia.model.state import Lineup
from tests.mafia.scenes import Lobby, choice

each_level = pytest.mark.parametrize("level", list(Level))


def started(number, level, *roles, people=0):
    options = {Option.SCENARIO: "grand", Option.LEVEL: level, Option.VOTING: "open"}
    table = Lobby(people, number=number, lineup=Lineup(("mafioso", "mafioso", *roles)), **options)
    table.do(SetComputers(None, 8 - people, admin=True))
    table.do(Start(None, admin=True))
    return table


@each_level
def test_a_veteran_is_on_alert_on_some_nights_and_holds_up_none(level):
    alerts = []
    for number in range(16):
        table = started(number, level, "veteran")
        table.wait(30)
        assert table.seen(Dawn)
        alerts.append(any(deed.ability == "alert" for deed in table.game.nights[0].deeds))
    assert set(alerts) == {True, False}


@each_level
def test_a_judge_cancels_their_own_lynch(level):
    tables = (started(number, level, "judge", people=7) for number in count())
    table = next(table for table in tables if table.game[-1].role == "judge")
    table.expire()
    for person in table.game.people:
        table.do(Act(person.id, choice("vote", -1)))
    table.wait(30)
    assert (table.seen(Announced), table.game[-1].alive) == ([Announced("pardon", -1)], True)

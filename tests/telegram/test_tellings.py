"""The tellings and pictures of every scenario's games."""

import re
from collections import defaultdict
from pathlib import Path

import pytest
from PIL import Image

from bot.bundled import bundled
from bot.hosting.room import Person, Room
from bot.i18n import LANGUAGES, translator, without_tags
from bot.mafia import SCENARIOS, Crowd, Mode, Option, events
from bot.telegram.mafia.narrator import Narrator
from bot.telegram.mafia.views.tellings import PICTURES, TELLINGS, choose_tellings, ending_moment
from tests.mafia.random_play import each_scenario, steps, with_other_secrets
from tests.mafia.scenes import Scene

GROUP = -100
ART = Path(__file__).parents[2] / "art"
narrator = Narrator(str)


def tellings_of(moment, language="en"):
    return [translator(language).plain(f"theatre.telling.{moment}.{number}") for number in TELLINGS]


def room_of(game):
    return Room(game, "en", GROUP, people={each.id: Person(f"P{each.id}", "en") for each in game.players})


def in_group(messages):
    return [message for message in messages if message.chat_id == GROUP]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_moment_has_five_tellings_of_its_own(language):
    keys = [f"theatre.telling.{moment}.{number}" for moment in PICTURES for number in TELLINGS]
    assert all(map(translator(language).knows, keys))
    assert len(set(map(translator(language).plain, keys))) == 5 * len(PICTURES)


def test_each_picture_is_small_and_comes_from_a_drawing_without_words():
    names = set(PICTURES.values()) - {None}
    assert {path.stem for path in bundled("pictures").iterdir()} == names
    for name in names:
        path = bundled("pictures") / f"{name}.jpg"
        assert Image.open(path).size == (900, 300)
        assert path.stat().st_size < 30_000
        assert not re.search("<text|<image", (ART / f"{name}.svg").read_text())


def test_an_ending_with_no_tellings_of_its_own_gets_the_general_ones():
    winners = {faction.id for scenario in SCENARIOS.values() for faction in scenario.factions}
    assert all(PICTURES[ending_moment(winner)] for winner in winners)
    assert ending_moment("pirates") == "victory"


def test_all_five_are_used_before_any_returns_and_none_comes_twice_running():
    room, order = room_of(Scene("mafioso").game), []
    for _ in range(30):
        choose_tellings(room, [events.Dawn(1, (), (), None)])
        order.append(room.told["quiet"][-1])
    assert all(sorted(order[start : start + 5]) == [*TELLINGS] for start in range(0, 30, 5))
    assert all(order[place] != order[place + 1] for place in range(29))


def test_other_tables_hear_other_tellings_first():
    first = set()
    for name in "Ann Bob Cyd Dee Eli Fay Gus Hal Ivy Jo Kim Lou".split():  # noqa: SIM905
        room = room_of(Scene("mafioso").game)
        room.people[1].name = name
        choose_tellings(room, [events.Dawn(1, (), (), None)])
        first.add(room.told["quiet"][0])
    assert len(first) >= 4


@each_scenario
@pytest.mark.parametrize("seed", range(2))
def test_a_games_news_repeats_no_telling_and_owes_nothing_to_secrets(depot, scenario, seed):
    secret = {Option.REVEAL: 0, Option.SETUP: "closed", Option.PICTURES: 1}
    room, twin, heard, pictures = None, None, defaultdict(list), []
    for _, _, _, game, happened in steps(seed, scenario, modes=[Mode.GROUP], computers=False, **secret):
        room, twin = room or room_of(game), twin or room_of(game)
        room.game, twin.game = game, game if game.over else with_other_secrets(game)
        news = in_group(narrator.tell(room, happened))
        public = [event for event in happened if event.audience is Crowd.EVERYONE]
        assert (news, room.told) == (in_group(narrator.tell(twin, public)), twin.told)
        pictures += [message.picture for message in news if message.picture]
        for line in (line for message in news for line in without_tags(message.html).splitlines()):
            for moment in PICTURES:
                heard[moment] += [line] * (line in tellings_of(moment))
    assert all(len(set(lines[:5])) == len(lines[:5]) for lines in heard.values())
    if game.ending:
        assert len(heard[ending_moment(game.ending.winner)]) == 1
        assert pictures[-1] == PICTURES[ending_moment(game.ending.winner)]

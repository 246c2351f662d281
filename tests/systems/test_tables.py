"""Each system against its table of faces and verdicts. In an answer, * is bold, _ underlined and ~ struck."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from bot.dice import roll
from bot.dice.rolling import roll_message
from bot.dice.systems.games import SYSTEMS
from bot.i18n import LANGUAGES, translator, without_tags
from bot.wording.results import short_form
from bot.wording.systems import how_to_write


class Row(NamedTuple):
    typed: str
    faces: str
    verdict: str
    total: str
    successes: str
    answer: str = ""

    def rolled(self, roller):
        pools = [pool.split() for pool in self.faces.split(";")]
        coming = [(int(die[1:]), int(face)) for die, *faces in pools for face in faces]

        def draw(sides):
            expected, face = coming.pop(0)
            assert sides == expected
            return face

        result = roller(self.typed, draw)
        assert coming == []
        return result


def table(system):
    lines = (Path(__file__).parent / "tables" / f"{system}.txt").read_text(encoding="utf-8").splitlines()
    return [Row(*line.split(" | ")) for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(
    "row", [row for system in SYSTEMS for row in table(system)], ids=lambda row: row.typed
)
def test_faces_give_their_verdict(row):
    result = row.rolled(roll)
    found = [
        "-" if value is None else str(value) for value in (result.verdict, result.total, result.successes)
    ]
    assert found == [row.verdict, row.total, row.successes]
    assert (result.degree, result.natural, result.failures) == (None, None, None)
    assert row._replace(typed=result.expression).rolled(roll).system.outcome == result.system.outcome
    if row.answer:
        line, *notes, faces = short_form(row.rolled(roll_message)).split("\n")
        line += "".join(f" ({each})" for each in notes)
        faces = re.sub(r"</?(.)>", lambda tag: {"b": "*", "u": "_", "s": "~"}[tag[1]], faces)
        assert f"{without_tags(line).partition(' = ')[2]} / {faces}" == row.answer


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_table_has_every_verdict_that_its_system_declares(system):
    seen = {row.rolled(roll).system.outcome.verdict for row in table(system)}
    assert seen == set(SYSTEMS[system].verdicts or [None])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_words_every_row_and_tells_the_verdicts_apart(language):
    t = translator(language)
    for name, system in SYSTEMS.items():
        for row in table(name):
            assert len(short_form(row.rolled(roll_message), t).split("\n")) in (2, 3)
        assert len({t(f"systems.verdict.{each.name}") for each in system.verdicts}) == len(system.verdicts)
        assert all(t(f"systems.chance.{note}") for note in system.notes_with_odds)
        assert t(f"odds.mean_{system.measure}", mean=1, spread=1)
        assert system.examples[0] in how_to_write(name, t)

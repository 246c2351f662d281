"""The recorded cases in tests/cases."""

import json
from pathlib import Path

import pytest

from bot.dice import NotationError, roll

CASES = Path(__file__).parents[1] / "cases"
NOTATION = [json.loads(line) for line in (CASES / "notation.jsonl").read_text("utf-8").splitlines()]
TYPED = json.loads((CASES / "typed.json").read_text("utf-8"))
# The recorded hint, a d20, would roll other dice than were typed.
OVERRULED = {"2d6 adv": "{2d6, 2d6}kh1"}
FIELDS = ("expression", "total", "successes", "failures", "degree", "natural")


def disagreement(case):
    faces = {int(sides): list(drawn) for sides, drawn in case["faces"].items()}
    try:
        result = roll(case["notation"], draw=lambda sides: faces[sides].pop(0))
    except (NotationError, LookupError) as error:
        return repr(error)
    wrong = {field: getattr(result, field) for field in FIELDS if getattr(result, field) != case.get(field)}
    return wrong or {sides: left for sides, left in faces.items() if left}


def test_every_recorded_roll_agrees_in_every_field_and_uses_all_its_faces():
    assert len(NOTATION) == 1702
    assert {case["notation"]: fault for case in NOTATION if (fault := disagreement(case))} == {}


@pytest.mark.parametrize(("typed", "reading"), TYPED["reads"].items())
def test_reads(typed, reading):
    assert roll(typed).expression == reading


@pytest.mark.parametrize(("typed", "hint"), (TYPED["hints"] | OVERRULED).items())
def test_hints(typed, hint):
    with pytest.raises(NotationError) as refusal:
        roll(typed)
    assert hint in refusal.value.cures[0]


@pytest.mark.parametrize("typed", TYPED["refused"])
def test_refused(typed):
    with pytest.raises(NotationError):
        roll(typed, draw=lambda sides: sides)

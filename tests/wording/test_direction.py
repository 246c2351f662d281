import pytest

from bot.dice.chance import SeededDraw
from bot.dice.rolling import roll_message
from bot.wording.direction import in_typed_order, left_to_right_line, notation_code, without_marks
from tests.support.bidi import DIRECTIONS, backwards, on_screen

ATTACK, DISADVANTAGE = backwards("حمله"), backwards("با ضعف")
TYPED_AND_SEEN = [
    ("۲د۶+۳", "۲د۶+۳"),
    ("٢د٦+٣", "٢د٦+٣"),
    ("٢d٦-١٠*٣", "٢d٦-١٠*٣"),
    ("(د۴+۱)د۶؛ د۲۰", "(د۴+۱)د۶؛ د۲۰"),
    ('د۲۰+۵ "حمله"; 2d6', f'د۲۰+۵ "{ATTACK}"; 2d6'),
    ('d20 "حمله 2 دستی"', f'd20 "{backwards("دستی")} 2 {ATTACK}"'),
    ("2d6[حمله]+3", f"2d6[{ATTACK}]+3"),
    ("d6 # حمله; 3d6", f"d6 # {ATTACK}; 3d6"),
]


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize(
    ("typed", "seen"),
    [*TYPED_AND_SEEN, ("د۲۰+۵ با ضعف", f"د۲۰+۵ {DISADVANTAGE}"), ("حمله د۲۰-۱", f"{ATTACK} د۲۰-۱")],
)
def test_notation_reads_in_typed_order(typed, seen, direction):
    assert on_screen(notation_code(f"/roll {typed}"), direction) == [f"/roll {seen}"]


@pytest.mark.parametrize("typed", [typed for typed, _ in TYPED_AND_SEEN if "[" not in typed])
def test_a_copy_rolls_the_same(typed):
    def results(text):
        return [rolled.results for rolled in roll_message(text, SeededDraw(b"seed"))]

    assert results(in_typed_order(typed)) == results(typed)
    assert without_marks(in_typed_order(typed)) == typed


def test_a_line_of_digits_keeps_its_order_among_persian_lines():
    assert on_screen("[3, 1] + 4", "R") != ["[3, 1] + 4"]
    assert on_screen(left_to_right_line("[3, 1] + 4"), "R") == ["[3, 1] + 4"]

import subprocess
import sys

import pytest

from bot.cli import main


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")


def test_prints_the_figures_and_a_bar_for_each_total(capsys):
    assert main(["odds", "2d2"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "2d2",
        "Mean 3, spread ±0.707",
        "At least 9 rolls in 10 give 2 to 4",
        "Likeliest: 3 (50%) · 2 (25%) · 4 (25%)",
        "Exact odds.",
        "",
        "   chance  at least",
        "2     25%      100%  " + "█" * 20,
        "3     50%       75%  " + "█" * 40,
        "4     25%       25%  " + "█" * 20,
    ]


def test_words_are_joined_and_may_begin_with_a_minus(capsys):
    assert main(["odds", "-d4", "+", "d20", "vs", "10"]) == 0
    assert "Chance to succeed: 42.5%" in capsys.readouterr().out


def test_speaks_the_language_of_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    main(["odds", "2d6"])
    assert "В среднем 7" in capsys.readouterr().out


def test_an_error_is_shown_as_for_a_roll(capsys):
    assert main(["roll", "4d6d1"]) == 1
    for_roll = capsys.readouterr().err
    assert main(["odds", "4d6d1"]) == 1
    assert capsys.readouterr() == ("", for_roll.replace("dicedon roll", "dicedon odds"))


def test_loads_without_aiogram():
    script = "import sys; from bot.cli import main; main(['odds', 'd6']); print('aiogram' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").endswith("\nFalse\n")

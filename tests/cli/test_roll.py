import json

import pytest

from bot.cli import main


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LC_MESSAGES", raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.mark.parametrize(
    ("words", "output"),
    [
        (["2d1kh1", "+", "3"], "2d1kh1 + 3 = 4\n  [1, ~1~] + 3\n"),
        (["-d1", "-2"], "-1d1 - 2 = -3\n  -[1] - 2\n"),
        (["2xd1<2 # a<b; 7/2"], "# a<b\n" + "1d1<2 = 1 success\n  [*1*]\n" * 2 + "7 / 2 = 3.5\n"),
    ],
)
def test_rolls(capsys, words, output):
    assert main(["roll", *words]) == 0
    assert capsys.readouterr() == (output, "")


def test_a_note_stays_out_of_the_output(capsys):
    assert main(["roll", "--json", "d66"]) == 0
    output, notes = capsys.readouterr()
    assert json.loads(output)["expression"] == "1d66"
    assert notes == "💡 For dice read as digits: dd66\n"


def test_json_has_a_line_for_each_result(capsys):
    assert main(["roll", "--json", '-d1 vs 5 "hit"; 2xd6']) == 0
    first, *others = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == {
        "expression": "-1d1 vs 5",
        "total": -1,
        "successes": None,
        "failures": None,
        "degree": "failure",
        "natural": None,
        "label": "hit",
        "dice": [{"sides": 1, "value": 1, "kept": True}],
    }
    assert [other["expression"] for other in others] == ["1d6", "1d6"]


def test_an_error_goes_to_stderr_in_the_users_language(capsys, monkeypatch):
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    assert main(["roll", "d20", "Biss"]) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert err.splitlines()[1:] == ["d20 Biss", "    ^^^^", "Meintest du:", "  dicedon roll 'd20 \"Biss\"'"]


def test_help(capsys):
    assert main(["roll", "--help"]) == 0
    assert "--json" in capsys.readouterr().out

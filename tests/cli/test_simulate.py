import json
import math
import subprocess
import sys

import pytest

from bot.cli import main, simulate


def run(capsys, arguments):
    status = main(["simulate", *arguments.split()])
    return status, *capsys.readouterr()


@pytest.mark.parametrize(("players", "mafia", "chance"), [(6, 1, 7 / 15), (9, 2, 5 / 32), (12, 2, 244 / 693)])
def test_the_uniform_model_gives_the_textbook_chances(capsys, players, mafia, chance):
    games = 600
    _, out, _ = run(
        capsys, f"--players {players} --mafia {mafia} --model uniform --games {games} --seed 1 --json"
    )
    wins = json.loads(out)["wins"]
    assert wins["town"] + wins["mafia"] == games
    assert abs(wins["town"] / games - chance) < 3 * math.sqrt(chance * (1 - chance) / games)


def test_a_seed_repeats_its_games_and_the_wins_add_up(capsys):
    arguments = "--players 8 --scenario town --games 20 --seed any --json"
    status, out, _ = run(capsys, arguments)
    result = json.loads(out)
    assert (status, result["games"], sum(result["wins"].values())) == (0, 20, 20)
    assert list(result["wins"]) == ["town", "mafia", "cult", "serial_killer", "draw"]
    assert run(capsys, arguments)[1] == out


def test_progress_goes_to_stderr(capsys, monkeypatch):
    monkeypatch.setattr(simulate, "PROGRESS_SECONDS", 0)
    _, out, err = run(capsys, "--players 5 --games 2")
    assert err == "Played 1 of 2\nPlayed 2 of 2\n"
    assert out.startswith("Games: 2, with 5 players")


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ("--players 3 --games 1", "--players must be from 4 to 35."),
        ("--players 6 --games 0", "--games must be at least 1."),
        ("--players 6 --games 1 --mafia 3", "--mafia must be from 1 to 2 for 6 players."),
        ("--players 6 --games 1 --mafia 0", "--mafia must be from 1 to 2 for 6 players."),
    ],
)
def test_bad_arguments_get_one_sentence(capsys, arguments, sentence):
    assert run(capsys, arguments) == (2, "", sentence + "\n")


def test_simulate_and_verify_load_without_aiogram():
    code = "import sys, bot.cli.simulate, bot.cli.verify; sys.exit('aiogram' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

import json
import math
import subprocess
import sys
from collections import Counter

import pytest

from bot.cli import main, simulate
from tests.mafia.scenes import TOWN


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


def test_the_log_has_each_game_and_its_events_account_for_the_result(capsys, tmp_path):
    path = tmp_path / "games.jsonl"
    _, out, _ = run(capsys, f"--players 14 --scenario town --games 12 --seed 1 --json --log {path}")
    games = [json.loads(line) for line in path.read_text().splitlines()]
    assert Counter(game["winner"] for game in games) == +Counter(json.loads(out)["wins"])
    for game in games:
        roles = dict(enumerate(game["roles"], 1))
        halves = [2 * event["number"] - (event["phase"] == "night") for event in game["events"]]
        assert (game["scenario"], len(roles), halves) == ("town", 14, sorted(halves))
        for event in game["events"]:
            if event["type"] == "action":
                assert event["ability"] in {each.id for each in TOWN.abilities_of[roles[event["seat"]]]}
                assert set(event["targets"]) <= roles.keys()
            elif event["type"] == "role":
                roles[event["seat"]] = event["role"]
            else:
                del roles[event["seat"]]
        if game["winner"] == "town":
            assert not any(TOWN.role[role].faction.id == "mafia" for role in roles.values())
    events = [event for game in games for event in game["events"]]
    assert {event["type"] for event in events} == {"action", "death", "role"}
    assert any(event.get("blocked") for event in events)


def test_a_log_that_cannot_be_written_gets_one_sentence(capsys, tmp_path):
    assert run(capsys, f"--players 5 --games 1 --log {tmp_path}") == (
        2,
        "",
        "--log cannot be written: Is a directory.\n",
    )


def test_the_log_calls_a_live_round_by_the_ability_that_it_is_a_form_of(capsys, tmp_path):
    path = tmp_path / "games.jsonl"
    run(capsys, f"--players 10 --scenario takavar --games 6 --seed 1 --log {path}")
    events = [event for line in path.read_text().splitlines() for event in json.loads(line)["events"]]
    guns = {(each["ability"], *each.get("names", ())) for each in events if each["type"] == "action"}
    assert {each for each in guns if each[0].startswith(("arm", "fire"))} == {
        ("arm",),
        ("arm", "arm_live"),
        ("fire",),
    }


def test_each_side_plays_at_its_own_level_and_the_cores_change_no_game(capsys, tmp_path):
    def games(count, levels):
        run(capsys, f"--players 7 --games {count} --seed 1 {levels} --log {tmp_path / 'log'}")
        return (tmp_path / "log").read_text().splitlines()

    mixes = ["", "--town expert", "--evil expert", "--town expert --evil expert"]
    on_one_core = [games(4, levels) for levels in mixes]
    assert len(set(map(tuple, on_one_core))) == 4
    assert games(4, "--town basic --evil basic") == on_one_core[0]
    assert games(21, mixes[-1])[:4] == on_one_core[-1]

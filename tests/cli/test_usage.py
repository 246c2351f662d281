import io
import json

from bot.cli import main


def line(day, user, command="roll", shape="NdN", surface="group"):
    event = {"event": "usage", "command": command, "surface": surface, "shape": shape, "user": user}
    return json.dumps(event | {"level": "info", "timestamp": f"2027-01-{day}T10:00:00Z"}) + "\n"


def test_days_are_summarised_across_files(tmp_path, capsys):
    (tmp_path / "new").write_text(line("02", "a"))
    (tmp_path / "old").write_text(line("01", "a") * 2 + line("01", "b", "mafia", None, "private"))
    assert main(["usage", str(tmp_path / "new"), str(tmp_path / "old")]) == 0
    first, second, overall = (section.splitlines() for section in capsys.readouterr().out.split("\n\n"))
    assert first == [
        "2027-01-01",
        "  uses      3",
        "  users     2",
        "  commands  roll ×2, mafia ×1",
        "  surfaces  group ×2, private ×1",
        "  shapes    NdN ×2",
    ]
    assert second[:3] == ["2027-01-02", "  uses      1", "  users     1"]
    assert overall[:3] == ["All days", "  uses      4", "  users     2"]


def test_prefixes_and_other_lines_on_standard_input_are_passed_over(monkeypatch, capsys):
    noise = b'\n\xff\xfe\n{"event": "started"}\n{"event": "usage"}\n{"cut off\n[1]\n'
    log = noise + b"Jan 01 host dicedon[7]: " + line("01", "a").replace("\n", "\r\n").encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(log)))
    assert main(["usage"]) == 0
    assert "uses      1" in capsys.readouterr().out


def test_an_empty_log_and_a_missing_one_say_so(tmp_path, capsys):
    (tmp_path / "empty").touch()
    assert main(["usage", str(tmp_path / "empty")]) == 0
    assert capsys.readouterr().out == "No usage lines found.\n"
    assert main(["usage", str(tmp_path / "missing")]) == 1
    assert capsys.readouterr().err.startswith("Cannot read")

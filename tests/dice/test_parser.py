"""The parse table that is kept between runs."""

import pytest

from bot.dice.parser import load_grammar, parse_text

TEXT = "2x{4d6kh3, d8!}>=5; d20+5 adv"


@pytest.fixture
def bytecode(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.pycache_prefix", str(tmp_path / "bytecode"))
    return tmp_path / "bytecode"


def parsed_by_a_new_run():
    return load_grammar.__wrapped__().parse(TEXT)


def test_it_lies_with_the_bytecode_and_is_rebuilt_only_if_spoilt(bytecode):
    built = parsed_by_a_new_run()
    (table,) = bytecode.rglob("*.lalr")
    written = table.stat().st_mtime_ns
    assert parsed_by_a_new_run() == built == parse_text(TEXT)
    assert table.stat().st_mtime_ns == written

    table.write_bytes(table.read_bytes()[:1000])
    assert parsed_by_a_new_run() == built
    assert table.stat().st_size > 1000


def test_with_nowhere_to_keep_it_the_roller_works_and_says_nothing(bytecode, capsys, caplog):
    bytecode.write_text("a file, where the folder should be")
    assert parsed_by_a_new_run() == parse_text(TEXT)
    assert (capsys.readouterr().err, caplog.text) == ("", "")

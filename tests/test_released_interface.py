"""The commands, flags, settings, options, routes and exports of version 0.1.0 are all still there."""

from contextlib import suppress

import pytest
from aiohttp import ClientSession

import bot.dice
import bot.sandbox
from bot.cli import main
from bot.mafia import Mode, Option, rules_for
from bot.settings import Settings
from tests.fixtures.released import read_json
from tests.support.players import Party

RELEASED = read_json("interface.json")


def test_exports_keep_their_names_and_members():
    assert set(RELEASED["sandbox"]) <= set(bot.sandbox.__all__)
    assert set(RELEASED["exports"]) <= set(bot.dice.__all__)
    for name, members in RELEASED["exports"].items():
        export = getattr(bot.dice, name)
        assert set(members) <= {*dir(export), *getattr(export, "__dataclass_fields__", ())}


@pytest.mark.parametrize(("command", "flags"), RELEASED["flags"].items())
def test_a_command_keeps_its_flags(capsys, command, flags):
    with suppress(SystemExit):
        main([command, "--help"])
    assert set(flags) <= set(capsys.readouterr().out.replace(",", " ").split())


@pytest.mark.parametrize(("line", "printed"), RELEASED["printed"].items(), ids=RELEASED["printed"])
def test_a_command_prints_what_it_did(capsys, line, printed):
    assert main(line.split()) == 0
    assert capsys.readouterr().out == printed


def test_settings_keep_their_defaults():
    assert RELEASED["settings"].items() <= Settings.model_construct().model_dump().items()


@pytest.mark.parametrize("scenario", ["classic", "town"])
def test_options_keep_their_defaults(scenario):
    rules = rules_for(Mode.GROUP, {Option.SCENARIO: scenario})
    defaults = {name: option[scenario] for name, option in RELEASED["options"].items() if name != "SCENARIO"}
    assert {name: rules[Option(name)] for name in defaults} == defaults


async def test_options_take_the_values_that_they_took(stage):
    party = await Party.in_group(stage, 5)
    friends = await Party.in_private(stage, 1)
    moderator = Party(stage, [stage.world.person("Moderator")])
    await moderator.say(moderator.host, "/mafia table Uma, Vic, Wes, Xia, Yan, Zed")
    for name, option in RELEASED["options"].items():
        lobby = {"VOICE": friends, "FIRST-CHECK": moderator}.get(name, party)
        for value in option["values"]:
            await lobby.say(lobby.host, f"/opt {name} {value}")
            await lobby.say(lobby.host, "/opt")
            assert f"{name} {value}" in lobby.board.text


async def test_every_command_and_verb_is_known(stage):
    async def answer(text):
        return "".join(message.text for message in await stage.say(stage.world.person("Ann"), text))

    unknown = {await answer("/mafia zzzzzz"), ""}
    for text in [
        *(f"/{name}" for name in RELEASED["commands"]),
        *(f"/mafia {verb}" for verb in RELEASED["verbs"]),
    ]:
        if text != "/odds":  # a worker process answers it, which tests/odds waits for
            said = await answer(text)
            assert said not in unknown, text
            assert "I don't know that command" not in said, text


async def test_routes_answer_and_metrics_keep_their_names(bare_stage):
    await bare_stage.start(webhook=True, metrics_token="token")
    async with ClientSession(bare_stage.url, headers={"Authorization": "Bearer token"}) as session:
        for path in ("/health", "/manual", "/playground", "/manual/static/manual.css", "/metrics"):
            async with session.get(path) as response:
                assert response.status == 200, path
                page = await response.text()
        assert [name for name in RELEASED["metrics"] if f"# TYPE {name}" not in page] == []
        for path in ("/playground/roll", "/playground/odds"):
            async with session.post(path, data="2d6") as response:
                assert response.status == 200, path
    assert bare_stage.world.updates.webhook.url.endswith("/webhook")

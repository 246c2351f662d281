"""Two games with other seeds, roles and night choices, and the same public facts, look alike to the group."""

import json
import re

import pytest

from tests.support.players import Party, choice_buttons, fix_seeds, role_of
from tests.support.stage import Stage

SEATS = 10
NIGHT = 100
_SEED_MARKS = re.compile(r"\b[0-9a-f]{64}\b|(?<=m:)[0-9a-f]{8}")
_HARMLESS = ("check", "watch", "track", "inspect", "frame")
_CAST = "\n\n1. Ann · "


async def night(party, victim, *, busy):
    """It ends when the last go to sleep. If `busy`, a quiet night is a save and more is going on."""
    await party.stage.wait(40 if busy else 5)
    doctor = next((person for person in party.living if role_of(person) == "doctor"), None)
    target = victim or (party.host if busy and doctor else None)
    for person in party.living:
        prompts = [message for message in person.received() if "Sleep" in message.labels]
        for verb in _HARMLESS * busy:
            for prompt in prompts:
                for button in choice_buttons(prompt, verb)[:1]:
                    person.press_data(button.data, prompt)
    for mafioso in party.mafia:
        party.tap(mafioso, "kill", target)
    if target and not victim:
        party.tap(doctor, "heal", target)
    await party.stage.wait(NIGHT - (40 if busy else 5))
    for person in party.living:
        for prompt in [message for message in person.received() if "Sleep" in message.labels]:
            person.press("Sleep", prompt)
    await party.stage.settle()
    party.dead += [victim] if victim else []


async def day_without_a_lynch(party):
    if "Play again" not in party.board.labels:
        await all_press(party, "Skip the day" if "Skip the day" in party.board.labels else "Nobody")


async def lynch(party, accused):
    await all_press(party, accused.name, but=accused)
    if "I rest my case" in party.board.labels:
        await party.stage.press(accused, "I rest my case", party.board)
        await all_press(party, "Guilty", but=accused)
    else:
        await party.stage.press(accused, "Nobody", party.board)
    party.dead.append(accused)


async def all_press(party, label, but=None):
    """One by one, since presses that come together share an edit by chance."""
    board = party.board
    for person in party.living:
        if person is not but and not board.deleted:
            await party.stage.press(person, label, board)


async def to_a_stalemate(party, *, busy):
    await night(party, None, busy=busy)
    await day_without_a_lynch(party)
    await night(party, party.people[-1], busy=busy)
    await lynch(party, party.people[-2])
    for _ in range(4):
        if "dicedon verify" not in party.transcript:
            await night(party, None, busy=busy)
            await day_without_a_lynch(party)


async def one_death(party, *, busy):
    await night(party, party.people[-1], busy=busy)


async def what_the_group_gets(folder, monkeypatch, seeds, options, play, *, busy):
    """Every call about the group from the deal on, with its moment, and with a picture as its bytes."""
    fix_seeds(monkeypatch, seeds)
    async with Stage(folder) as stage:
        await stage.start()
        party = await Party.in_group(stage, SEATS, options=options)
        lobby_calls = len(stage.world.calls)
        await party.say(party.host, "/start")
        await play(party, busy=busy)
        calls = [call for call in list(stage.world.calls)[lobby_calls:] if call.chat_id == party.group.id]
        return [role_of(person) for person in party.people], [seen(stage.world, call) for call in calls]


def seen(world, call):
    told = {name: value for name, value in call.params.items() if isinstance(value, str) and name != "photo"}
    picture = call.method == "sendPhoto" and world.photos[call.result["photo"][-1]["file_id"]].data
    return call.at, call.method, picture, json.loads(_SEED_MARKS.sub("", json.dumps(told)))


def up_to_the_cast(calls):
    """The ending's list of who was who is the first thing that may differ."""
    last = next(n for n, (*_, told) in enumerate(calls) if _CAST in told.get("caption", ""))
    *rest, told = calls[last]
    return [*calls[:last], (*rest, told["caption"].partition(_CAST)[0])]


async def both_games(tmp_path, monkeypatch, options, play):
    """With these seeds neither game is won on the way, whoever the two who die turn out to be."""
    (cast, one), (other_cast, other) = [
        await what_the_group_gets(tmp_path / seeds, monkeypatch, seeds, options, play, busy=busy)
        for seeds, busy in (("fourth", False), ("second", True))
    ]
    assert cast != other_cast
    return one, other


@pytest.mark.parametrize(
    "options", [["HINTS 1"], ["SCENARIO town", "VOTING trial", "REVEAL 0", "SETUP closed"]], ids=" ".join
)
async def test_the_group_gets_the_same_words_buttons_and_pictures_at_the_same_moments(
    tmp_path, monkeypatch, options
):
    one, other = map(up_to_the_cast, await both_games(tmp_path, monkeypatch, options, to_a_stalemate))
    for call, its_twin in zip(one, other, strict=True):
        assert call == its_twin
    assert len({picture for _, _, picture, _ in one if picture}) == 4  # night, dawn, trial and the ending


async def test_the_comparison_sees_a_role_that_is_shown(tmp_path, monkeypatch):
    one, other = await both_games(
        tmp_path, monkeypatch, ["SCENARIO town", "REVEAL 1", "SETUP closed"], one_death
    )
    assert one != other

"""One engine behind the three ways to play."""

import re

from tests.support.moderator import Moderator, woken
from tests.support.players import NAMES, Party, declared, fix_seeds, role_of

SIZE = 9
SECOND_NIGHT = {
    "jailor": "citizen",
    "escort": "doctor",
    "doctor": "miller",
    "mafioso": "miller",
    "bodyguard": "detective",
    "serial_killer": "detective",
    "detective": "serial_killer",
}
"""Who chooses whom. The first night is slept through, since at a table the mafia only meet."""
DEALT = (*SECOND_NIGHT, "miller")
KILLERS = ("mafioso", "serial_killer")


def outcome(told_detective, ending):
    finding = re.search(r"\w+ is (not )?suspicious", told_detective)[0]
    return [finding, *re.search(r"Night 2 🌙\n(.*?)\n\n", ending, re.DOTALL)[1].splitlines()]


async def on_phones(party):
    await party.start_with(*DEALT)
    await party.night()
    acts = {
        party.the(role): (next((each.id for each in declared(role).abilities), "kill"), party.the(target))
        for role, target in SECOND_NIGHT.items()
    }
    jailor = party.the("jailor")
    party.tap(jailor, *acts.pop(jailor))
    for person in party.people[:5]:
        party.tap(person, "skip", chat=party.group)
    await party.stage.settle()
    await party.night(acts=acts)
    for role in KILLERS:
        await party.insist(party.the(role), "/leave")
    detective = party.the("detective")
    told = "\n".join(message.text for message in detective.received())
    return outcome(told, detective.last(party.group).text)


async def at_a_table(stage):
    table = await Moderator.at_nightfall(stage, SIZE, "SCENARIO town", roles=DEALT)
    order = woken(await table.night())
    await table.tap("Dawn", "Skip the day")
    callers = {table.t.plain(f"roles.{role}.name"): role for role in SECOND_NIGHT} | {"Mafia": "mafioso"}
    pages = await table.night(*(table.the(SECOND_NIGHT[callers[called]]) for called in dict.fromkeys(order)))
    await table.tap("Dawn")
    for role in KILLERS:
        await table.say(f"/validate {table.the(role)}")
    await table.tap("table.button.finish")
    return outcome(pages[-1], table.text)


async def test_the_same_choices_give_the_same_night_in_a_group_in_private_and_at_a_table(stage, monkeypatch):
    fix_seeds(monkeypatch)
    group = await Party.in_group(stage, SIZE, options=["SCENARIO town"])
    in_group = await on_phones(group)
    fix_seeds(monkeypatch)
    in_private = await on_phones(await Party.in_private(stage, SIZE, "/opt SCENARIO town"))
    fix_seeds(monkeypatch)
    assert in_group == in_private == await at_a_table(stage)

    name = dict(zip(map(role_of, group.people), NAMES, strict=False))
    assert {
        f"{name['serial_killer']} is suspicious",
        f"{name['jailor']} locks up: {name['citizen']}",
        f"{name['doctor']} heals: {name['miller']} (blocked)",
        f"💀 {name['miller']}: killed by the mafia",
        f"💀 {name['bodyguard']}: fell on guard",
    } <= set(in_group)

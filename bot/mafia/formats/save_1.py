"""Turns a saved game of format 1 into one of format 2. It names everything itself, so that it stays true."""

from collections.abc import Iterator
from typing import Any

from bot.mafia.formats.version_1 import ATTRIBUTES, ROLES, TOWN_ROLES, fixed_rules, holders_of

Json = dict[str, Any]

_SAME_IN_GAME = (
    *("seed", "opened_at", "lapses_at", "host", "lineup", "offer_at", "computers_offered", "think_at"),
    *("motions", "last_loss", "draws", "judgements", "closure"),
)
_SAME_IN_PHASE = (
    *("number", "serial", "deadline", "day_ends", "tried", "accuser", "extensions", "reminded", "overdue"),
)
_SAME_IN_PLAYER = ("id", "attributes", "gone", "prediction", "wished", "missed", "missed_on", "away_until")
_PASSIVES = {
    "mason": "steadfast",
    "cultist": "follower",
    "serial_killer": "immune",
    "witch": "wins_if_town_loses",
    "jester": "wins_if_lynched",
    "executioner": "target",
    "survivor": "wins_if_alive",
}
_LIMITED = {"jailor": "jail", "kidnapper": "jail", "vigilante": "shoot"}
_CHECK_WORDINGS = {"classic": ("not_mafia", "mafia"), "town": ("not_suspicious", "suspicious")}
_DAYS = {"open": "vote", "trial": "nomination", "runoff": "first_vote"}


def upgrade(old: Json) -> Json:
    scenario, ending = old["rules"]["scenario"], old["ending"]
    return _same(old, _SAME_IN_GAME) | {
        "rules": {
            "scenario": scenario,
            "revision": 1,
            "mode": old["mode"],
            "options": old["options"],
            "defaults": {"LEVEL": "basic"} | ({"VOTING": "trial", "REVEAL": 1} if scenario == "town" else {}),
            **fixed_rules(scenario),
        },
        "phase": _phase(old),
        "agenda": _agenda(old),
        "players": [_player(old, player) for player in old["players"]],
        "looks": old["thoughts"],
        "answers": {
            player: [_choice(choice["verb"], choice["target"]) for choice in made]
            for player, made in old["answers"].items()
        },
        "plans": {captor: _choice("jail", prisoner) for captor, prisoner in _plans(old).items()},
        "rolls": list(_rolls(old)) if old["draws"] else [],
        "nights": [_night(old, night) for night in old["nights"]],
        "ending": ending
        and ending
        | {
            "cast": [_player(old, player) for player in ending["cast"]],
            "nights": [_night(old, night) for night in ending["nights"]],
        },
    }


def _same(old: Json, names: tuple[str, ...]) -> Json:
    """A field that was added with a default may be missing."""
    return {name: old[name] for name in names if name in old}


def _phase(old: Json) -> Json:
    phase = old["phase"]
    kind = phase["kind"]
    return _same(phase, _SAME_IN_PHASE) | {
        "kind": "first_vote" if kind == "vote" and old["rules"]["voting"] == "runoff" else kind,
        "period": kind if kind in ("lobby", "night", "ended") else "day",
        "subject": phase["accused"],
        "candidates": phase["finalists"],
    }


def _agenda(old: Json) -> list[Json]:
    phase, day = old["phase"], {"kind": _DAYS[old["rules"]["voting"]]}
    if phase["kind"] == "defence" and phase["finalists"]:
        waiting = phase["finalists"][phase["finalists"].index(phase["accused"]) + 1 :]
        return [*({"kind": "defence", "subject": player} for player in waiting), {"kind": "runoff"}]
    if phase["kind"] == "defence":
        return [{"kind": "verdict", "subject": phase["accused"]}, day]
    return [day] if phase["kind"] in ("night", "verdict") else []


def _choice(verb: str, target: int | None) -> Json:
    return {"ability": verb, "targets": [] if target is None else [target]}


def _plans(old: Json) -> dict[str, int | None]:
    """At a table a captor chose at night, so the answers hold the choice."""
    return {} if old["mode"] == "table" else old["warrants"]


def _holds(old: Json) -> dict[int, int]:
    """Captor to prisoner. The Jailor's came first, and a hold that touched that pair failed."""
    held: dict[int, int] = {}
    for captor in sorted(old["players"], key=lambda player: player["role"] != "jailor"):
        prisoner = _plans(old).get(str(captor["id"])) if old["phase"]["kind"] == "night" else None
        if prisoner is not None and {captor["id"], prisoner}.isdisjoint([*held, *held.values()]):
            held[captor["id"]] = prisoner
    return held


def _player(old: Json, player: Json) -> Json:
    role, death = player["role"], player["death"]
    return _same(player, _SAME_IN_PLAYER) | {
        "role": role if old["draws"] else "",
        "dealt": player["dealt"] if old["draws"] else "",
        "statuses": list(_statuses(old, player)),
        "uses": {_LIMITED[role]: player["uses"]} if role in _LIMITED else {},
        "death": death and _death(old, death),
        "findings": [_finding(old, finding) for finding in player["findings"]],
    }


def _statuses(old: Json, player: Json) -> Iterator[Json]:
    day = 2 * old["phase"]["number"]
    for attribute in player["attributes"]:
        if not (attribute == "bulletproof" and player["vest_spent"]):
            yield {"trait": attribute, "other": player["lover"] if attribute == "lovers" else None}
    if player["role"] in _PASSIVES:
        yield {"trait": _PASSIVES[player["role"]], "other": player["target"]}
    for flag, until in (("fulfilled", None), ("revealed", None), ("silenced", day)):
        if player[flag]:
            yield {"trait": flag, "until": until}
    for captor, prisoner in _holds(old).items():
        if player["id"] == captor:
            yield {"trait": "holding", "other": prisoner, "until": day - 1}
        elif player["id"] == prisoner:
            yield {"trait": "jailed", "other": captor, "until": day - 1}


def _death(old: Json, death: Json) -> Json:
    cause, reveal = death["cause"], old["rules"]["reveal"]
    fate = cause if cause in ("lynched", "left", "removed") else "killed"
    if cause == "heartbreak" and reveal:
        fate = "heartbreak"
    elif cause in ("heartbreak", "cascade") and (reveal or not death["at_night"]):
        fate = "followed"
    return death | {"fate": fate}


def _finding(old: Json, finding: Json) -> Json:
    verb, suspicious = finding["verb"], finding["suspicious"]
    return {name: finding[name] for name in ("night", "target", "roles", "players")} | {
        "ability": verb,
        "wording": _CHECK_WORDINGS[old["rules"]["scenario"]][suspicious] if verb == "check" else verb,
        "suspicious": suspicious if verb == "check" else None,
    }


def _night(old: Json, night: Json) -> Json:
    return {
        "number": night["number"],
        "deeds": [
            {name: deed[name] for name in ("actor", "role", "outcome")}
            | {"ability": deed["verb"], "aimed": [deed["target"]], "reached": [deed["target"]]}
            for deed in night["deeds"]
        ],
        "deaths": [_death(old, death) for death in night["deaths"]],
        "ties": [night["tie"]] if night["tie"] else [],
    }


def _rolls(old: Json) -> Iterator[Json]:
    """What the deal and the tie-breaks so far asked of the seed."""
    dealt = dict(enumerate((player["dealt"] for player in old["players"]), 1))
    yield {"kind": "shuffle", "name": "roles", "items": sorted(dealt.values(), key=ROLES.index)}
    for attribute in ATTRIBUTES:
        if attribute in old["lineup"]["attributes"]:
            yield {"kind": "handout", "name": attribute, "number": holders_of(attribute)}
    town = [seat for seat, role in dealt.items() if role in TOWN_ROLES]
    for seat, role in dealt.items():
        if role == "executioner":
            yield {"kind": "pick", "name": "target", "items": town, "number": seat}
    seats = {None: 0} | {player["id"]: seat for seat, player in enumerate(old["players"], 1)}
    for tie in old["ties"]:
        name, items = "night" if tie["at_night"] else "day", [seats[player] for player in tie["candidates"]]
        yield {"kind": "tie", "name": name, "items": items, "number": tie["number"]}

"""Examining one of the dead, which nothing can deceive."""

from msgspec.structs import replace

from bot.mafia.abilities.investigate import investigation
from bot.mafia.abilities.revive import nobody_out
from bot.mafia.model.abilities import Action, Learns, Players, Resolution
from bot.mafia.model.state import Finding


def _examine(night: Resolution, action: Action, blank: Finding) -> Finding:
    body = night.evening[action.target]
    killer = body.killer
    return replace(blank, roles=(body.role,), other_role=killer, wording="murder" if killer else "examine")


EXAMINE = investigation("examine", Learns.ROLES, _examine).but(
    targets=(Players(dead=True),), barred=nobody_out, command="whois"
)

"""`dicedon verify`: repeats a finished game's rolls from its proof."""

import argparse
import sys

from bot.mafia.proof import DamagedProof, replay_proof
from bot.mafia.roles import Attribute
from bot.mafia.state import Player, TieBreak


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("proof", metavar="PROOF", help="from the message that ended the game")


def execute(arguments: argparse.Namespace) -> int:
    try:
        replay = replay_proof("".join(arguments.proof.split()))
    except DamagedProof:
        print("This proof is damaged or incomplete: copy all of it from the game's ending.", file=sys.stderr)
        return 1
    print(f"Commitment: {replay.commitment}")
    print("The lobby showed this before anyone joined. If it matches, the seed gave what follows.")
    print("\nDeal, by seat:")
    for player in replay.players:
        print(f"{player.id:>4}. {_describe(player)}")
    print("\nTie-breaks:" if replay.ties else "\nTie-breaks: none")
    for tie in replay.ties:
        print(f"  {_describe_tie(tie)}")
    return 0


def _describe(player: Player) -> str:
    parts = [player.role.replace("_", " ").title()]
    for attribute in player.attributes:
        parts.append(
            f"lover of seat {player.lover}" if attribute is Attribute.LOVERS else attribute.replace("_", " ")
        )
    if player.target is not None:
        parts.append(f"target seat {player.target}")
    return ", ".join(parts)


def _describe_tie(tie: TieBreak) -> str:
    names = ["nobody" if seat is None else f"seat {seat}" for seat in tie.candidates]
    when = f"{'Night' if tie.at_night else 'Day'} {tie.number}"
    return f"{when}: {', '.join(names)}. 1d{len(names)} = {tie.face} -> {names[tie.face - 1]}"

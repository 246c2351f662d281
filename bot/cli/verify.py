"""`dicedon verify`: repeats a finished game's rolls from its proof."""

import argparse
import sys

from bot.mafia import DamagedProof, DealtSeat, TieBreak, replay_proof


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
    if replay.scenario:
        print(f"\nScenario: {replay.scenario}")
    if replay.mix:
        print(f"\nRolled into the deck: {', '.join(map(_spaced, replay.mix))}")
    print("\nRoles dealt by hand, not by the seed:" if replay.by_hand else "\nDeal, by seat:")
    for number, seat in enumerate(replay.seats, 1):
        print(f"{number:>4}. {_describe(seat)}")
    for name, order in replay.decks:
        print(f"\n{_spaced(name).capitalize()}, in order: {', '.join(map(_spaced, order))}")
    print("\nTie-breaks:" if replay.ties else "\nTie-breaks: none")
    for tie in replay.ties:
        print(f"  {_describe_tie(tie)}")
    return 0


def _describe(seat: DealtSeat) -> str:
    # An attribute that two share has a plural name, such as "lovers".
    attributes = (
        f"{_spaced(name).removesuffix('s')} of seat {other}" if other else _spaced(name)
        for name, other in seat.attributes.items()
    )
    picks = (f"{_spaced(name)} seat {picked}" for name, picked in seat.picks.items())
    return ", ".join([_spaced(seat.role).title(), *attributes, *picks])


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _describe_tie(tie: TieBreak) -> str:
    names = ["nobody" if seat is None else f"seat {seat}" for seat in tie.candidates]
    when = f"{'Night' if tie.at_night else 'Day'} {tie.number}"
    return f"{when}: {', '.join(names)}. 1d{len(names)} = {tie.face} -> {names[tie.face - 1]}"

"""The protocol that some scenarios keep as they go, and show at the ending."""

from collections.abc import Iterable

from bot.mafia.model.state import Game, ProtocolLine


def note(
    game: Game,
    wording: str,
    about: Iterable[int] = (),
    by: Iterable[int] = (),
    number: int = 0,
    hands: Iterable[int] = (),
) -> None:
    game.protocol += (ProtocolLine(game.phase.half, wording, tuple(about), tuple(by), number, tuple(hands)),)


def noted_today(game: Game, wording: str) -> list[ProtocolLine]:
    return [line for line in game.protocol if (line.half, line.wording) == (game.phase.half, wording)]

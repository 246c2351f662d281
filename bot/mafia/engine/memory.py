"""What a game remembers beyond one phase: notes that phases keep, and what roles have done."""

from bot.mafia.model.state import Deed, Game, Outcome, Target


def recall(game: Game, name: str) -> tuple[Target, ...]:
    return game.memory.get(name, ())


def remember(game: Game, name: str, *facts: Target) -> None:
    game.memory = game.memory | {name: facts}


def past_deeds(game: Game, role: str, ability: str, since: int = 0) -> list[Deed]:
    """From that night on, but for the blocked. They go by role, which may have changed hands."""
    return [
        deed
        for night in game.nights
        for deed in (night.deeds if night.number >= since else ())
        if (deed.role, deed.ability) == (role, ability) and deed.outcome is not Outcome.BLOCKED
    ]

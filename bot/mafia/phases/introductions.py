"""A short opening day with no vote."""

from dataclasses import dataclass

from bot.dice.chance import shuffled
from bot.mafia.engine.chance import stream
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.state import Game


@dataclass(frozen=True, kw_only=True)
class Introductions(PhaseRules):
    length: int = 60
    turn: int = 20
    """Each player's seconds, where a moderator gives them the floor in a rolled order."""

    id = "intro"

    def seconds(self, game: Game) -> float:
        return self.length

    def speakers(self, game: Game) -> dict[int, int]:
        order = shuffled(game.players, stream(game, "introductions"))
        return {player.id: self.turn for player in order if player.alive}

"""The dearest step and the largest saved game of quantum Mafia at 15 players.

Each step starts with empty caches, as it would in a worker that has not seen the game.
"""

import hashlib
import time

from msgspec import json

from bot.mafia import Game, Mode, SetComputers, Start, new_game, next_due, seat_view, step
from bot.mafia.abilities import observe
from bot.players import next_command

PLAYERS = 15
GAMES = 20


def play(number: int) -> list[tuple[float, int]]:
    """The seconds of each step, with every seat's view of it, and the bytes of the game after it."""
    game: Game = new_game(hashlib.sha256(bytes([number])).digest(), Mode.GROUP, {"SCENARIO": "quantum"}, 0)
    game, _ = step(game, SetComputers(None, PLAYERS, admin=True), 0)
    costs, now, command = [], 0.0, Start(None, admin=True)
    while True:
        observe._worlds.cache_clear()
        began = time.process_time()
        game, _ = step(game, command, now)
        for player in game.players:
            seat_view(game, player.id)
        costs.append((time.process_time() - began, len(json.encode(game))))
        if game.over:
            return costs
        now = next_due(game)
        command = next_command(game, now)


if __name__ == "__main__":
    seconds, sizes = zip(*(cost for number in range(GAMES) for cost in play(number)), strict=True)
    print(f"{len(seconds)} steps. The dearest took {max(seconds) * 1000:.0f} ms (target: under 100).")
    print(f"The largest game took {max(sizes) / 1000:.0f} kB (target: under 64).")

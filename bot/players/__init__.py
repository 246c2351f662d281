"""Computer players: a seat's view in, a choice out. They know abilities only by what these declare."""

from bot.players.looking import computer_moves, next_command
from bot.players.simulation import Model, simulate_game

__all__ = ["Model", "computer_moves", "next_command", "simulate_game"]

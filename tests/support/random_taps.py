"""A moderator who taps at random, and yet gets on with the game."""

from bot.telegram.mafia.buttons import GAME_ROUTE
from bot.telegram.mafia.table.keys import TAP, read_tap

# By move. Any other has a weight of 1.
_WEIGHTS = {"restart": 0, "close": 0, "edit": 0, "remove": 0.01, "reminder": 0.1, "undo": 0.05, "unpick": 0.1}
_WEIGHTS |= {"aside": 0.1, "end_round": 2, "recount": 0.02, "unenter": 0.1, "foul": 0.3}


def random_tap(chance, buttons):
    """The data of one of them, with its move and its argument. None if they offer no move."""
    data = [each.data for each in buttons if (each.data or "").startswith(f"{GAME_ROUTE}:")]
    taps = [(each, *read_tap(each.partition(f":{TAP}:")[2])) for each in data if f":{TAP}:" in each]
    weights = [_WEIGHTS.get(move, 1) for _, move, _ in taps]
    return chance.choices(taps, weights)[0] if any(weights) else None

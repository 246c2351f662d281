"""Gives the computer players their views, and plays what they decide."""

from bot.dice.chance import shuffled
from bot.mafia.acting import act
from bot.mafia.offers import open_verbs
from bot.mafia.state import PhaseKind
from bot.mafia.strategy import LAST_BEAT, decide
from bot.mafia.suspicion import reputations
from bot.mafia.turn import Turn, stream
from bot.mafia.views import public_view, recounted, seat_view

_DEBATES = (PhaseKind.VOTE, PhaseKind.NOMINATION, PhaseKind.RUNOFF)


def move_computers(turn: Turn) -> None:
    """Each has one look at the game, in a rolled order."""
    game = turn.game
    serial, beat = game.phase.serial, game.thoughts
    game.think_at, game.thoughts = None, beat + 1
    draw = stream(game, "computers", serial, beat)
    public = public_view(game)
    reputation = reputations(public)
    moved = False
    for player in shuffled((each for each in game.living if each.computer and open_verbs(game, each)), draw):
        decided = decide(public, seat_view(game, player.id), reputation, beat, draw)
        for choice in decided:
            act(turn, player.id, choice)
            if game.phase.serial != serial:
                return
        if decided and game.phase.is_day:
            public = recounted(public, game)
        moved = moved or bool(decided)
    if moved or (game.phase.kind in _DEBATES and beat < LAST_BEAT):
        turn.wake_computers()

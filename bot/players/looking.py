"""Shows each computer player its views of a game, and gathers what they decide into one command."""

from bot.dice.chance import shuffled
from bot.mafia import (
    Act,
    Alarm,
    ComputerMoves,
    Game,
    Purpose,
    Tick,
    due,
    open_abilities,
    public_view,
    seat_view,
    step,
    stream,
)
from bot.players.basic import LAST_LOOK, decide
from bot.players.suspicion import reputations


def next_command(game: Game, now: float) -> Tick | ComputerMoves | None:
    """What is due, with the computer players' moves in place of their alarm."""
    tick = due(game, now)
    return computer_moves(game) if tick and tick.alarm is Alarm.COMPUTERS else tick


def computer_moves(game: Game) -> ComputerMoves:
    """Each has one look, in a rolled order, and sees the moves before its own. The game is not changed."""
    serial, look = game.phase.serial, game.looks
    draw = stream(game, "computers", serial, look)
    public = public_view(game)
    reputation = reputations(public)
    acts: list[Act] = []
    for player in shuffled(
        (each for each in game.active if each.automatic and open_abilities(game, each)), draw
    ):
        decided = decide(public, seat_view(game, player.id), reputation, look, draw)
        for choice in decided:
            acts.append(Act(player.id, choice))
            game, _ = step(game, acts[-1], now=0)
            if game.phase.serial != serial:
                return ComputerMoves(serial, look, tuple(acts), look_again=False)
        if decided and game.phase.is_day:
            public = public_view(game)
    debating = any(offer.ability.purpose is Purpose.ACCUSE for offer in public.ballots)
    return ComputerMoves(serial, look, tuple(acts), look_again=bool(acts) or (debating and look < LAST_LOOK))

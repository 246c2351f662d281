"""Whole games with nobody at the table, played through `step` in no real time."""

from collections.abc import Callable
from enum import StrEnum, auto

from bot.dice.chance import choose
from bot.mafia.commands import Act, Command, Join, SetComputers, Start
from bot.mafia.engine import new_game, step
from bot.mafia.options import Mode, Option, OptionValue, Scenario, Voting
from bot.mafia.presets import classic_mafia, classic_roles, simple_roles
from bot.mafia.roles import Side, Verb, Winner
from bot.mafia.schedule import due, next_due
from bot.mafia.state import Choice, Game, Lineup
from bot.mafia.turn import stream


class Model(StrEnum):
    PLAYERS = auto()
    """Computer players in every seat."""
    UNIFORM = auto()
    """The textbook game: no powers, the mafia kill a townsperson, and anyone at all is lynched."""


def simulate_game(
    seed: bytes, players: int, scenario: Scenario, model: Model = Model.PLAYERS, mafia: int | None = None
) -> Winner:
    """Plays the preset, or the classic roles with `mafia` of them. Refuses as `Start` does."""
    options: dict[str, OptionValue] = {Option.SCENARIO: scenario}
    roles = None if mafia is None else classic_roles(players, mafia)
    seating: list[Command] = [SetComputers(None, players, admin=True)]
    play: Callable[[Game], Game] = _let_time_pass
    if model is Model.UNIFORM:
        options |= {Option.VOTING: Voting.OPEN, Option.FAST_NIGHT: 1}
        roles = simple_roles(
            classic_mafia(players) if mafia is None else mafia, doctor=False, detective=False
        )
        seating = [Join(player) for player in range(1, players + 1)]
        play = _play_uniformly
    game = new_game(seed, Mode.GROUP, options, 0, Lineup(roles))
    for command in (*seating, Start(None, admin=True)):
        game, _ = step(game, command, 0)
    while game.ending is None:
        game = play(game)
    return game.ending.winner


def _let_time_pass(game: Game) -> Game:
    now = next_due(game)
    assert now is not None
    tick = due(game, now)
    assert tick is not None
    return step(game, tick, now)[0]


def _play_uniformly(game: Game) -> Game:
    """One whole night or day."""
    draw = stream(game, "uniform", game.phase.serial)
    living = game.living
    if game.phase.is_day:
        victim = choose(living, draw)
        acts = [Act(voter.id, Choice(Verb.VOTE, None if voter is victim else victim.id)) for voter in living]
    else:
        victim = choose([player for player in living if player.spec.side is Side.TOWN], draw)
        acts = [
            Act(voter.id, Choice(Verb.KILL, victim.id)) for voter in living if voter.spec.side is Side.MAFIA
        ]
    for act in acts:
        game, _ = step(game, act, 0)
    return game

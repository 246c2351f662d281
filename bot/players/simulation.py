"""Whole games with nobody at the table, played through `step` in no real time."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from functools import partial

from bot.dice.chance import choose
from bot.mafia import (
    Act,
    Choice,
    Command,
    Event,
    Game,
    Join,
    Level,
    Mode,
    Option,
    OptionValue,
    Player,
    SetComputers,
    Start,
    Voting,
    new_game,
    next_due,
    role_of,
    scenario_of,
    step,
    stream,
)
from bot.players.looking import Levels, by_option, next_command

Step = tuple[Game, list[Event]]


class Model(StrEnum):
    PLAYERS = auto()
    """Computer players in every seat."""
    UNIFORM = auto()
    """The textbook game: no powers, the mafia kill a townsperson, and anyone at all is lynched."""


def simulate_game(
    seed: bytes,
    players: int,
    scenario: str,
    model: Model = Model.PLAYERS,
    mafia: int | None = None,
    *,
    town: Level = Level.BASIC,
    evil: Level = Level.BASIC,
    edits: Sequence[Command] = (),
) -> Iterator[Step]:
    """Each step from the deal on, of the preset or of the classic roles with `mafia` of them.

    `town` is the level of the town's seats, and `evil` that of all others. `edits` are made in the lobby.
    Refuses as `Start` does.
    """
    options: dict[str, OptionValue] = {
        Option.SCENARIO: scenario,
        Option.LEVEL: Level.EXPERT if Level.EXPERT in (town, evil) else Level.BASIC,
    }
    seating: list[Command] = [SetComputers(None, players, admin=True)]
    start = Start(None, mafia, doctor=players >= 5, detective=players >= 6, admin=True)
    play: Callable[[Game], Iterator[Step]] = partial(_let_time_pass, levels=by_side(town, evil))
    if model is Model.UNIFORM:
        options |= {Option.VOTING: Voting.OPEN, Option.FAST_NIGHT: 1}
        seating = [Join(player) for player in range(1, players + 1)]
        start = Start(None, mafia or (players + 1) // 4, doctor=False, detective=False, admin=True)
        play = _play_uniformly
    game = new_game(seed, Mode.GROUP, options, 0)
    for command in (*seating, *edits, start):
        game, events = step(game, command, 0)
    yield game, events
    while not game.over:
        for played in play(game):
            game = played[0]
            yield played


def by_side(town: Level, evil: Level) -> Levels:
    """By the role that was dealt, so that a convert plays on as before."""

    def level(game: Game, player: Player) -> Level:
        scenario = scenario_of(game)
        return town if scenario.role[player.dealt].faction is scenario.roles[0].faction else evil

    return level


def _let_time_pass(game: Game, levels: Levels = by_option) -> Iterator[Step]:
    now = next_due(game)
    assert now is not None
    command = next_command(game, now, levels)
    assert command is not None
    yield step(game, command, now)


def _play_uniformly(game: Game) -> Iterator[Step]:
    """One whole night or day."""
    now = 0.0
    if game.held_until is not None:
        now = game.held_until
        game, _ = next(_let_time_pass(game))
    draw, living = stream(game, "uniform", game.phase.serial), game.living
    if game.phase.is_day:
        victim = choose(living, draw)
        acts = [Act(voter.id, Choice("vote", () if voter is victim else (victim.id,))) for voter in living]
    else:
        mafia = [player for player in living if role_of(game, player).faction.hostile]
        victim = choose([player for player in living if player not in mafia], draw)
        acts = [Act(voter.id, Choice("kill", (victim.id,))) for voter in mafia]
    for act in acts:
        game, events = step(game, act, now)
        yield game, events

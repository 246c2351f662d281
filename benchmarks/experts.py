"""How well expert computer players play, against each level and against scripted seats, and at what cost."""

import argparse
import hashlib
import itertools
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import Pool

from benchmarks.targets import verdict
from bot.mafia import (
    Act,
    Choice,
    Command,
    Game,
    Ground,
    Join,
    Level,
    Mode,
    Say,
    Saying,
    SetComputers,
    Start,
    Statement,
    Touch,
    choices,
    new_game,
    next_due,
    public_view,
    role_of,
    seat_view,
    step,
)
from bot.players import next_command, simulate_game
from bot.players.expert import choice, speech
from bot.players.expert.belief import Beliefs
from bot.players.expert.record import Record
from bot.players.looking import mind_of

BASIC, EXPERT = Level.BASIC, Level.EXPERT
PERSON = 1
DECISION_TARGETS_MS = {15: 50, 35: 200}

Script = Callable[[Game, random.Random], list[Command]]
"""What the scripted seat does now, on a day when it has not yet voted."""


def strangers(game: Game) -> list[int]:
    team = {PERSON, *(mate.player for mate in seat_view(game, PERSON).card.mates)}
    return [player.id for player in game.living if player.id not in team]


def vote(target: int) -> Act:
    return Act(PERSON, Choice("vote", (target,)))


def votes_first_at_random(game: Game, chance: random.Random) -> list[Command]:
    return [vote(chance.choice(strangers(game)))]


def always_claims_detective(game: Game, chance: random.Random) -> list[Command]:
    target = chance.choice(strangers(game))
    claim = Statement(PERSON, Saying.CLAIM, role="detective")
    return [Say(claim), Say(Statement(PERSON, Saying.ACCUSE, target, ground=Ground.FINDING)), vote(target)]


def follows_the_crowd(game: Game, _chance: random.Random) -> list[Command]:
    """Last of all."""
    leaders = [count.choice.player for count in public_view(game).tally if count.choice.player != PERSON]
    return [] if game.think_at else [Act(PERSON, Choice("vote", tuple(filter(None, leaders))[:1]))]


def never_votes(_game: Game, _chance: random.Random) -> list[Command]:
    return [Touch()]


SCRIPTS: list[Script] = [votes_first_at_random, always_claims_detective, follows_the_crowd, never_votes]


def seeds(*label: object) -> Iterator[bytes]:
    return (hashlib.sha256(repr((*label, attempt)).encode()).digest() for attempt in itertools.count())


def town_wins(root: str, players: int, town: Level, evil: Level, number: int) -> bool:
    *_, (game, _) = simulate_game(next(seeds(root, number)), players, "classic", town=town, evil=evil)
    return game.ending.winner == "town"


def deal(seed: bytes, players: int) -> Game:
    game = new_game(seed, Mode.GROUP, {}, 0)
    for command in (Join(PERSON), SetComputers(PERSON, players - 1), Start(PERSON)):
        game, _ = step(game, command, 0)
    return game


def play_script(root: str, players: int, script: Script, side: str, number: int) -> tuple[bool, bool | None]:
    """Whether the scripted seat's side won, and whether its pick was lynched on day 1, if it made one."""
    deals = (deal(seed, players) for seed in seeds(root, side, number))
    game = next(game for game in deals if role_of(game, game[PERSON]).faction.id == side)
    chance, now, first_pick = random.Random(number), 0.0, None
    while not game.over:
        serial, commands = game.phase.serial, []
        if game[PERSON].alive and PERSON not in game.answers:
            aimed = [each for each in choices(game, PERSON) if each.player in strangers(game)]
            at_night = [Act(PERSON, chance.choice(aimed or [Choice("sleep")]))]
            commands = script(game, chance) if game.phase.is_day else at_night
        for command in [*commands, Touch()]:
            if isinstance(command, Act) and game.phase.is_day and game.phase.number == 1:
                first_pick = command.choice.player
            game = game if game.over else step(game, command, now)[0]
        if game.phase.serial == serial:
            now = next_due(game)
            game, _ = step(game, next_command(game, now), now)
    lynched = [each.accused for each in game.judgements if each.number == 1]
    return game.ending.winner == side, first_pick and first_pick in lynched


def share(results: list[bool]) -> float:
    return 100 * sum(results) / len(results)


def strength(root: str, players: int, games: int) -> None:
    print(f"Classic, {players} players, {games:,} games each")
    with Pool() as pool:
        town = {
            levels: share(pool.map(partial(town_wins, root, players, *levels), range(games)))
            for levels in itertools.product(Level, repeat=2)
        }
        base, even = town[BASIC, BASIC], town[EXPERT, EXPERT]
        print(f"  Basic against basic: the town wins {base:.1f}%")
        for name, rate, met in (
            ("Expert town against basic mafia", town[EXPERT, BASIC], town[EXPERT, BASIC] >= base + 15),
            ("Basic town against expert mafia", town[BASIC, EXPERT], town[BASIC, EXPERT] <= base - 10),
            ("Expert against expert", even, 35 <= even <= 65),
        ):
            print(f"  {name}: the town wins {rate:.1f}%: {verdict(met)}", flush=True)
        for script in SCRIPTS:
            as_town, as_mafia = (
                pool.map(partial(play_script, root, players, script, side), range(games // 4))
                for side in ("town", "mafia")
            )
            wins = [share([won for won, _ in played]) for played in (as_town, as_mafia)]
            name = script.__name__.replace("_", " ")
            print(
                f"  One seat that {name} wins {wins[0]:.1f}% as town and {wins[1]:.1f}% as mafia", flush=True
            )
            if script is votes_first_at_random:
                followed = share([each for _, each in as_town + as_mafia if each is not None])
                print(f"    Its pick is lynched on day 1 in {followed:.1f}%: {verdict(followed < 40)}")
                print(f"    An expert seat wins {100 - even:.1f}% as mafia: {verdict(wins[1] <= 100 - even)}")


def decision_times(root: str, seats: int, games: int) -> list[float]:
    """In ms of CPU. Each is made from nothing, though in a game the seats of one look share an inference."""
    times = []
    for seed in itertools.islice(seeds(root, seats), games):
        steps = simulate_game(seed, seats, "town", town=EXPERT, evil=EXPERT)
        for game in (game for game, _ in itertools.islice(steps, 0, None, 5) if not game.over):
            for player in game.living:
                began = time.process_time()
                public = public_view(game)
                mind = mind_of(game, player.id, public, Beliefs(Record(public)))
                speech.speak(mind)
                choice.decide(mind, lambda sides: sides)
                times.append(1000 * (time.process_time() - began))
    return times


def speed(root: str) -> None:
    for seats, target in DECISION_TARGETS_MS.items():
        times = decision_times(root, seats, games=150 // seats)
        mean, most = sum(times) / len(times), max(times)
        met = verdict(most < target)
        print(f"{seats} seats, {len(times):,} decisions: mean {mean:.1f} ms, most {most:.1f}: {met}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["strength", "speed"])
    parser.add_argument("--players", type=int, default=9)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="benchmark")
    arguments = parser.parse_args()
    if arguments.part == "speed":
        speed(arguments.seed)
    else:
        strength(arguments.seed, arguments.players, arguments.games)


if __name__ == "__main__":
    main()

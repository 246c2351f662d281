"""A game's chance. What a proof must repeat is rolled on the seed's own counter, and noted."""

import hmac
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from bot.dice.chance import Draw, SeededDraw, choose, choose_by_weight, shuffled
from bot.mafia.model.state import Game, Roll, RollKind, TieBreak


def stream(game: Game, *purpose: str | int) -> Draw:
    """Chance for one purpose that a proof need not repeat."""
    label = ":".join(map(str, purpose)).encode()
    return SeededDraw(hmac.digest(bytes.fromhex(game.seed), label, "sha256"))


def roll_role(game: Game, among: Sequence[str]) -> str:
    with _proven(game, Roll(RollKind.MIX, "roles", tuple(among))) as draw:
        return choose(among, draw)


def shuffle(game: Game, name: str, deck: Sequence[str]) -> list[str]:
    with _proven(game, Roll(RollKind.SHUFFLE, name, tuple(deck))) as draw:
        return shuffled(deck, draw)


def hand_out(game: Game, name: str, holders: int) -> list[int]:
    with _proven(game, Roll(RollKind.HANDOUT, name, number=holders)) as draw:
        return shuffled([player.id for player in game.players], draw)[:holders]


def pick(game: Game, name: str, for_player: int, among: Sequence[int]) -> int:
    with _proven(
        game, Roll(RollKind.PICK, name, tuple(map(game.seat, among)), game.seat(for_player))
    ) as draw:
        return choose(among, draw)


def fix_role(game: Game, player: int, weights: Mapping[str, int]) -> str:
    items = tuple(item for role, weight in weights.items() if weight for item in (role, weight))
    with _proven(game, Roll(RollKind.ROLE, "role", items, game.seat(player))) as draw:
        return choose_by_weight(weights, draw)


def break_tie(game: Game, candidates: Collection[int | None]) -> TieBreak:
    phase = game.phase
    ordered = tuple(each for each in [*(player.id for player in game.players), None] if each in candidates)
    seats = tuple(0 if each is None else game.seat(each) for each in ordered)
    with _proven(game, Roll(RollKind.TIE, phase.period.value, seats, phase.number)) as draw:
        return TieBreak(phase.number, phase.is_night, ordered, draw(len(ordered)))


@contextmanager
def _proven(game: Game, roll: Roll) -> Iterator[Draw]:
    draw = SeededDraw(bytes.fromhex(game.seed), game.draws)
    yield draw
    game.draws = draw.counter
    game.rolls += (roll,)

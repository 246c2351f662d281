"""Games, wins and honours since an evening began."""

from collections import Counter
from collections.abc import Mapping

import msgspec

from bot.hosting.personal_records import KEPT_SECONDS, PersonalRecord, PersonalRecords
from bot.mafia import Ending, Game, feats, scenario_of

# A group that never stops playing would otherwise keep a lasting profile of its members.
_LONGEST_EVENING = 24 * 3600


class Standing(msgspec.Struct):
    name: str
    games: int = 0
    wins: int = 0
    feats: dict[str, int] = {}


class Score(PersonalRecord, kw_only=True):
    people: dict[int, Standing] = msgspec.field(default_factory=dict)
    began: float
    games: int = 0
    sides: dict[str, int] = msgspec.field(default_factory=dict)
    """How many games each has won."""


SCORES = PersonalRecords("score", Score)


def with_game(
    score: Score | None, game: Game, names: Mapping[int, str], group_id: int | None, now: float
) -> Score:
    """Counts a game that has just ended, for the people in `names`."""
    assert game.ending
    if score is None or now > score.began + _LONGEST_EVENING:
        score = Score(began=now, group_id=group_id)
    score.games, score.expires_at = score.games + 1, now + KEPT_SECONDS
    for faction in scenario_of(game).factions:
        if faction.id == game.ending.winner:
            score.sides[faction.side] = score.sides.get(faction.side, 0) + 1
    _credit(score, game.ending, feats(scenario_of(game), game.ending), names)
    return score


def _credit(score: Score, ending: Ending, done: Mapping[str, Counter[int]], names: Mapping[int, str]) -> None:
    for player, name in names.items():
        standing = score.people.setdefault(player, Standing(name))
        standing.name = name
        standing.games += 1
        standing.wins += player in (*ending.winners, *ending.co_winners)
        for feat, counts in done.items():
            standing.feats[feat] = standing.feats.get(feat, 0) + counts[player]

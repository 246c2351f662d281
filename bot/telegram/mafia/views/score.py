"""Tonight's score and its honours, at a game's ending and for `/stats`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby

from markupsafe import Markup

from bot.hosting.score import Score, Standing
from bot.i18n import Translator
from bot.mafia import Ending, feats
from bot.telegram.mafia.names import MAX_NAME
from bot.telegram.mafia.views.phrases import Phrases, lines, listed, shown_name
from bot.wording.text import cut

_MOST_LISTED = 40
_MOST_SHARING_AN_HONOUR = 3


def score_at_ending(phrases: Phrases, ending: Ending) -> Markup:
    """This game's honours, which computer players can earn too, and the evening's table."""
    t, score = phrases.t, phrases.room.score
    honours = _honours(t, feats(phrases.public.scenario, ending), phrases.name)
    return phrases.lines(*honours, *(_table(t, score) if score else ()))


def score_text(t: Translator, score: Score) -> Markup:
    done: dict[str, dict[int, int]] = {}
    for player, standing in score.people.items():
        for feat, count in standing.feats.items():
            done.setdefault(feat, {})[player] = count
    return lines(t, *_table(t, score), *_honours(t, done, lambda player: _name(t, score.people[player])))


def _table(t: Translator, score: Score) -> Iterator[Markup]:
    sides = (
        Markup("{} {}").format(t(f"roles.side.{side}"), t.number(won)) for side, won in score.sides.items()
    )
    yield Markup(" — ").join(filter(None, [t("lobby.score.title", n=score.games), listed(t, sides)]))
    ranked = sorted(score.people.values(), key=lambda each: (-each.wins, each.games))[:_MOST_LISTED]
    for (wins, games), equals in groupby(ranked, lambda each: (each.wins, each.games)):
        yield t(
            "lobby.score.row" if wins else "lobby.score.no_wins",
            wins=wins,
            games=games,
            names=listed(t, (_name(t, each) for each in equals)),
        )


def _honours(
    t: Translator, done: Mapping[str, Mapping[int, int]], name: Callable[[int], Markup]
) -> Iterable[Markup]:
    for feat, counts in done.items():
        most = max(counts.values(), default=0)
        best = [player for player, count in counts.items() if count == most]
        if most and len(best) <= _MOST_SHARING_AN_HONOUR:
            yield t(f"lobby.honour.{feat}", names=listed(t, map(name, best)), n=most)


def _name(t: Translator, standing: Standing) -> Markup:
    return shown_name(cut(standing.name, MAX_NAME) or t.plain("mafia.unnamed"), t.right_to_left)

"""An ending's protocol. It names players by seat alone, so that each fact fits one line of a phone."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.mafia import Death, Ending, ProtocolLine
from bot.telegram.mafia.views.packing import folded
from bot.telegram.mafia.views.phrases import Phrases, listed


def protocol(phrases: Phrases, ending: Ending) -> Markup:
    """In one fold, so that the result stays on a phone's screen and the protocol in one message."""
    t = phrases.t
    facts = [(line.half, _line(phrases, line)) for line in ending.protocol]
    facts += [_departure(phrases, player.death) for player in ending.cast if player.death]
    lines: list[Markup | str] = [t("mafia.protocol.title")]
    for half in sorted({half for half, _ in facts}):
        heading = t("mafia.heading.night" if half % 2 else "mafia.heading.day", number=(half + 1) // 2)
        lines += ["", heading, *(fact for when, fact in facts if when == half)]
    return folded(phrases.lines(*lines))


def _line(phrases: Phrases, line: ProtocolLine) -> Markup:
    t = phrases.t
    about, by = _seats(phrases, line.about), _seats(phrases, line.by)
    said = t(f"mafia.protocol.{line.wording}", about=about, by=by, n=line.number)
    hands = listed(t, (t.number(seat) for seat in sorted(phrases.public[each].seat for each in line.hands)))
    return said + " (" + hands + ")" if hands else said


def _departure(phrases: Phrases, death: Death) -> tuple[int, Markup]:
    said = phrases.t(f"mafia.cause.{death.cause}", name=_seats(phrases, [death.player]))
    return 2 * death.number - death.at_night, said


def _seats(phrases: Phrases, players: Iterable[int]) -> Markup:
    t = phrases.t
    return listed(t, (t("mafia.protocol.seat", number=phrases.public[player].seat) for player in players))

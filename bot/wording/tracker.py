"""The tracker's messages as Telegram HTML."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.dice.combatant_details import HitPoints
from bot.dice.hit_points import Change
from bot.dice.limits import MAX_COMBATANTS, MAX_NAME
from bot.dice.tracker import Fighter, Tracker, TrackerError
from bot.i18n import Translator
from bot.wording.direction import notation_code
from bot.wording.rows import figures, fits_one_message, rows, shown_name, shown_names
from bot.wording.text import cut
from bot.wording.turn_order import short_number

_LONGEST_EXPRESSION = 24
_SHORTEST_NAME = 12
_MOST_NAMES = 8


def board(tracker: Tracker, title: str | None, t: Translator) -> Markup:
    heading = Markup(" · ").join(
        filter(None, (title and shown_name(title), t("fight.round", n=tracker.round)))
    )
    invitation = Markup("<i>{}</i>").format(t("fight.invitation"))
    guide = Markup("<blockquote expandable>{}</blockquote>").format(t("fight.guide"))
    below = Markup("\n").join([invitation, guide] if tracker.round == 1 else [guide])
    return _with_fighters(
        Markup("⚔️ <b>{}</b>").format(heading), tracker, tracker.current, Markup("\n") + below, t
    )


def final_board(tracker: Tracker, t: Translator) -> Markup:
    return _with_fighters(
        Markup("🏁 <b>{}</b>").format(t("fight.ended", n=tracker.round)), tracker, None, Markup(), t
    )


def turn_call(tracker: Tracker, t: Translator, *, mention: bool) -> Markup:
    fighter = tracker.current
    assert fighter
    name = Markup("<b>{}</b>").format(shown_name(fighter.name))
    if mention and fighter.player and fighter.player > 0:
        name = Markup('<a href="tg://user?id={}">{}</a>').format(fighter.player, name)
    elif mention and fighter.username:
        name += " " + figures(f"@{fighter.username}", right_to_left=t.right_to_left)
    following = tracker.following
    first = Markup("▶️ {}{}").format(t("fight.turn", name=name), _hit_points(fighter.hit_points, t))
    second = t(
        "fight.round_and_next" if following else "fight.round",
        n=tracker.round,
        name=following and shown_name(following.name),
    )
    return rows([first, second], right_to_left=t.right_to_left)


def hit_point_changes(changed: Sequence[tuple[str, Change, HitPoints]], t: Translator) -> Markup:
    lines = (
        Markup("{}:{}{}").format(shown_name(name), _amount(change, t), _hit_points(after, t))
        for name, change, after in changed
    )
    return rows(lines, right_to_left=t.right_to_left)


def fighter_row(
    fighter: Fighter, t: Translator, longest_name: int = MAX_NAME, *, bold: bool = False
) -> Markup:
    name = shown_name(fighter.name, longest_name)
    if fighter.is_down:
        name = Markup("<s>{}</s>").format(name)
    row = Markup("{} · {}").format(
        figures(short_number(fighter.initiative), right_to_left=t.right_to_left), name
    )
    return (Markup("<b>{}</b>").format(row) if bold else row) + _hit_points(fighter.hit_points, t)


def refusal(error: TrackerError, t: Translator) -> Markup:
    names = shown_names(error.names[:_MOST_NAMES]) + (", …" if error.names[_MOST_NAMES:] else "")
    return t(f"fight.refused.{error.reason}", names=names, limit=MAX_COMBATANTS)


def _with_fighters(
    heading: Markup, tracker: Tracker, current: Fighter | None, below: Markup, t: Translator
) -> Markup:
    for longest_name in (MAX_NAME, _SHORTEST_NAME):
        lines = [
            ("▶️ " if fighter is current else "▫️ ")
            + fighter_row(fighter, t, longest_name, bold=fighter is current)
            for fighter in tracker.fighters
        ]
        html = rows([heading, *lines], right_to_left=t.right_to_left) + below
        if fits_one_message(html):
            break
    return html


def _hit_points(hit_points: HitPoints | None, t: Translator) -> Markup:
    match hit_points:
        case None:
            return Markup()
        case HitPoints(left, None):
            mark, shown = "🩸", str(-left)
        case HitPoints(left, most):
            mark, shown = "❤️" if left else "💀", f"{left}/{most}"
    return Markup("  {} {}").format(mark, figures(shown, right_to_left=t.right_to_left))


def _amount(change: Change, t: Translator) -> Markup:
    shown = Markup("" if change.sign == "=" else f"<b>{change.sign.replace('-', '−')}{change.amount}</b>")
    if change.rolled:
        shown += Markup(" ({})").format(notation_code(cut(change.rolled.expression, _LONGEST_EXPRESSION)))
    return " " + figures(shown.strip(), right_to_left=t.right_to_left) if shown else shown

"""Game systems in words: verdicts, the faces under them, and how each game's roll is written."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.dice.results import Die, SystemResult
from bot.dice.systems.declaration import Dice
from bot.dice.systems.games import SYSTEMS
from bot.dice.systems.verdicts import Note, Outcome, Verdict
from bot.i18n import Translator
from bot.wording.direction import left_to_right_line, notation_code, own_direction
from bot.wording.figures import fenced

_TAGS = {1: "b", 2: "b", -1: "u"}


def worded_verdict(verdict: Verdict, t: Translator) -> Markup:
    return t(f"systems.verdict.{verdict.name}")


def worded_notes(outcome: Outcome, t: Translator) -> Markup:
    """What is said after the verdict, or after the total where there is no verdict."""
    notes = outcome.notes or ((Note("total", outcome.total),) if outcome.verdict else ())
    return Markup("، " if t.right_to_left else ", ").join(_note(note, t) for note in notes)


def faces_line(result: SystemResult, t: Translator, *, styled: bool = True) -> Markup:
    """`[7, 10→3, 2] · Hunger [1, 8]`"""
    pools = []
    for dice, fell in result.pools:
        if fell:
            name = f"{own_direction(dice_name(dice, t))} " if dice.name else ""
            pools.append(f"{name}[{_faces(dice, fell, styled)}]")
    return Markup(" · ".join(pools))


def dice_name(dice: Dice, t: Translator) -> Markup:
    return t(f"systems.dice.{dice.name}")


def printed_face(dice: Dice, die: Die) -> str:
    return dice.printed[int(die.face) - 1] if dice.printed else str(die.face)


def how_to_write(system: str, t: Translator) -> Markup:
    """For a mistake in that game's roll."""
    game = SYSTEMS[system]
    examples = Markup(" · ").join(map(notation_code, game.examples))
    title = Markup("<b>{}</b>").format(game.title)
    return Markup("\n").join(
        [_left_to_right(title, t), t(f"systems.help.{system}"), _left_to_right(examples, t)]
    )


def allowed_numbers(allowed: range, t: Translator) -> Markup:
    if allowed.step > 1:
        return t("systems.error.choice", numbers=fenced(", ".join(map(str, allowed)), t))
    least, most = (fenced(str(end), t) for end in (allowed[0], allowed[-1]))
    return t("systems.error.range", least=least, most=most)


def systems_guide(t: Translator) -> Markup:
    """For /help: an example of each."""
    lines = (
        Markup("{} — {}").format(notation_code(f"/roll {game.examples[0]}"), game.title)
        for game in SYSTEMS.values()
    )
    return Markup("\n").join([t("systems.heading"), *(_left_to_right(line, t) for line in lines)])


def _note(note: Note, t: Translator) -> Markup:
    # Given as text, the figures keep the digits that the dice have.
    return t(f"systems.note.{note.name}", n=note.value, count=fenced(str(note.value), t))


def _faces(dice: Dice, fell: Sequence[Die], styled: bool) -> str:
    shown = []
    for die in fell:
        face = printed_face(dice, die) + "×2" * (die.score == 2)
        if styled and (tag := "s" if die.dropped else _TAGS.get(die.score)):
            face = f"<{tag}>{face}</{tag}>"
        elif die.dropped:
            face = f"({face})"
        shown += ["→" if die.extra else ", ", face]
    return "".join(shown[1:])


def _left_to_right(line: Markup, t: Translator) -> Markup:
    return left_to_right_line(line) if t.right_to_left else line

"""What an inline query offers. Each offer is rolled already, so only its message may show the outcome."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from markupsafe import Markup

from bot.dice import NotationError
from bot.dice.attempts import is_attempted_roll, is_bare_die
from bot.dice.choices import Options, ask, read_options
from bot.dice.reading import looks_like_notation
from bot.dice.rolling import Rolled, roll_message
from bot.i18n import Translator, without_tags
from bot.wording.choices import pick_answer, yes_or_no
from bot.wording.direction import plain_notation
from bot.wording.errors import error_message, explain
from bot.wording.notes import other_spellings
from bot.wording.results import full_form, short_form

_DEFAULT_DIE, _PERCENTILE = "d20", "d100"


class Kind(StrEnum):
    """Named as the commands are, for the usage log."""

    ROLL = auto()
    FULL = auto()
    RANDOM = auto()
    ASK = auto()
    PICK = auto()
    HELP = auto()
    """What is wrong with the query."""


class Offer(NamedTuple):
    kind: Kind
    title: str
    description: str
    message: Markup
    rolls: Sequence[Rolled] = ()
    source: str = ""
    """What was rolled, where that is not the query: a stock die, or a suggestion's number."""


class Menu(NamedTuple):
    offers: list[Offer]
    needs_help: bool = False


def menu_for(text: str, t: Translator) -> Menu:
    if not text:
        return Menu(_stock_rolls(t))
    options = _list_in(text, t)
    try:
        rolls = roll_message(text)
    except NotationError as error:
        return Menu(_instead(error, text, None if looks_like_notation(text) else options, t), needs_help=True)

    first = rolls[0].roll
    if len(rolls) == 1 and first.span.start == first.span.end:
        if options and options.begins_quoted:
            return Menu([*_picks(options, t), *_stock_rolls(t)], needs_help=True)
        return Menu([_ask(first.label or "", t), *_views(rolls, text, t, f"{_DEFAULT_DIE} {text}")])
    views = _views(rolls, text, t)
    names_die = any(rolled.roll.names_die for rolled in rolls)
    if len(rolls) > 1:
        return Menu([*views, *_picks(options, t)] if names_die else [*_picks(options, t), *views])
    return Menu(views if names_die else [*views, _ask(text, t)])


def _instead(error: NotationError, text: str, options: Options | None, t: Translator) -> list[Offer]:
    """For a query that does not roll: a list, a question, or a roll with a mistake."""
    picks = _picks(options, t)
    if not is_attempted_roll(text, error):
        return [*(picks or [_ask(text, t)]), *_stock_rolls(t)]
    mended = _suggested(error, t)
    if options and is_bare_die(options.items[0]):
        return [*picks, *mended]
    return [*(mended or [_mistake(error, text, t)]), *picks]


def _suggested(error: NotationError, t: Translator) -> list[Offer]:
    offers = []
    for number, suggestion in enumerate(explain(error, t).suggestions):
        # A suggestion has rolled once, but an explosion may still pass the limit on dice.
        with suppress(NotationError):
            offers += [
                view._replace(
                    title=f"{view.title}: {view.description}",
                    description=t.plain("dice.inline.suggested"),
                    source=str(number),
                )
                for view in _views(roll_message(suggestion), suggestion, t)
            ]
    return sorted(offers, key=lambda offer: offer.kind is Kind.FULL)


def _mistake(error: NotationError, text: str, t: Translator) -> Offer:
    explanation = explain(error, t)
    # A phone shows one line of a title, and two of a description.
    title, _, rest = without_tags(explanation.sentence).partition(". ")
    details = rest or (without_tags(explanation.hint) if error.system else plain_notation(text))
    return Offer(Kind.HELP, title, details, error_message(error, text, t, "/roll"))


def _views(rolls: Sequence[Rolled], text: str, t: Translator, description: str = "") -> list[Offer]:
    """Described as typed: the echo would give away a computed count."""
    shown, notes = plain_notation(description or text), other_spellings(text, rolls, t)
    return [
        Offer(Kind.ROLL, t.plain("dice.inline.roll"), shown, short_form(rolls, below=notes), rolls),
        Offer(Kind.FULL, t.plain("dice.inline.full"), shown, full_form(rolls, below=notes), rolls),
    ]


def _stock_rolls(t: Translator) -> list[Offer]:
    views = _views(roll_message(_DEFAULT_DIE), _DEFAULT_DIE, t)
    percentile = Offer(
        Kind.RANDOM, t.plain("dice.inline.random"), _PERCENTILE, short_form(roll_message(_PERCENTILE))
    )
    return [offer._replace(source=offer.description) for offer in (*views, percentile)]


def _ask(question: str, t: Translator) -> Offer:
    return Offer(Kind.ASK, t.plain("dice.inline.ask"), question, yes_or_no(question, ask()))


def _list_in(text: str, t: Translator) -> Options | None:
    """Spaces alone make a sentence, not a list."""
    try:
        options = read_options(text, t.language)
    except NotationError:
        return None
    return None if options.split_on_spaces else options


def _picks(options: Options | None, t: Translator) -> list[Offer]:
    if options is None:
        return []
    message = pick_answer(options, options.pick(), with_list=True)
    return [Offer(Kind.PICK, t.plain("dice.inline.pick"), " | ".join(options.items), message)]

"""The commands that take one message to answer. A `NotationError` is about `said.arguments`."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from bot.dice import choices
from bot.dice.initiative import roll_initiative
from bot.dice.rolling import Rolled, roll_message, roll_percentile
from bot.dice.shapes import shape
from bot.telegram.dice.choice_wording import pick_answer, turn_order, yes_or_no
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.result_wording import full_form, short_form
from bot.telegram.text import cleaned
from bot.telegram.updates.incoming import Said


async def roll(said: Said) -> None:
    _show(said, await worked_out(roll_message, said.arguments), short_form)


async def full(said: Said) -> None:
    _show(said, await worked_out(roll_message, said.arguments), full_form)


async def random(said: Said) -> None:
    _show(said, await worked_out(roll_percentile, said.arguments), short_form)


async def ask(said: Said) -> None:
    said.reply(yes_or_no(said.arguments, choices.ask()))


async def pick(said: Said) -> None:
    # Cleaned first, so that an option with nothing to show is no option.
    said.arguments = cleaned(said.arguments)
    options = choices.read_options(said.arguments)
    answer = pick_answer(options, options.pick())
    if options.split_on_spaces:
        answer += Markup("\n") + said.t("dice.pick.split_on_spaces")
    said.reply(answer)


async def initiative(said: Said) -> None:
    turns = await worked_out(roll_initiative, said.arguments)
    # Sorted anew, since the order of the turns is the result.
    said.shape = shape(sorted((turn.roll for turn in turns), key=lambda each: shape([each])))
    said.reply(turn_order(turns))


async def show_help(said: Said) -> None:
    t, site = said.t, said.services.site_url
    parts = [t("dice.help.guide", bot=said.services.username)]
    if site:
        manual, playground = (f"{site}/{page}?lang={t.language}" for page in ("manual", "playground"))
        parts.append(t("dice.help.links", manual=manual, playground=playground))
    said.reply(Markup("\n\n").join(parts))


def _show(said: Said, rolls: Sequence[Rolled], form: Callable[[Sequence[Rolled]], Markup]) -> None:
    said.shape = shape(rolled.roll for rolled in rolls)
    said.reply(form(rolls))

"""The commands that take one message to answer. A `NotationError` is about `incoming.arguments`."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from bot.dice import choices
from bot.dice.initiative import roll_initiative
from bot.dice.ranges import roll_random
from bot.dice.rolling import Rolled, roll_message
from bot.dice.shapes import shape
from bot.telegram.dice.effort import worked_out
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording.choices import pick_answer, turn_order, yes_or_no
from bot.wording.results import full_form, short_form
from bot.wording.systems import systems_guide
from bot.wording.text import cleaned


async def roll(incoming: IncomingMessage) -> None:
    _show(incoming, await worked_out(roll_message, incoming.arguments), short_form)


async def full(incoming: IncomingMessage) -> None:
    _show(incoming, await worked_out(roll_message, incoming.arguments), full_form)


async def random(incoming: IncomingMessage) -> None:
    _show(incoming, await worked_out(roll_random, incoming.arguments), short_form)


async def ask(incoming: IncomingMessage) -> None:
    incoming.reply(yes_or_no(incoming.arguments, choices.ask()))


async def pick(incoming: IncomingMessage) -> None:
    # Cleaned first, so that an option with nothing to show is no option.
    incoming.arguments = cleaned(incoming.arguments)
    options = choices.read_options(incoming.arguments)
    answer = pick_answer(options, options.pick())
    if options.split_on_spaces:
        answer += Markup("\n") + incoming.t("dice.pick.split_on_spaces")
    incoming.reply(answer)


async def initiative(incoming: IncomingMessage) -> None:
    turns = await worked_out(roll_initiative, incoming.arguments)
    # Sorted anew, since the order of the turns is the result.
    incoming.shape = shape(sorted((turn.roll for turn in turns), key=lambda each: shape([each])))
    incoming.reply(turn_order(turns))


async def show_help(incoming: IncomingMessage) -> None:
    t, site = incoming.t, incoming.services.site_url
    parts = [t("dice.help.guide", bot=incoming.services.username), systems_guide(t)]
    if site:
        manual, playground = (f"{site}/{page}?lang={t.language}" for page in ("manual", "playground"))
        parts.append(t("dice.help.links", manual=manual, playground=playground))
    incoming.reply(Markup("\n\n").join(parts))


def _show(
    incoming: IncomingMessage, rolls: Sequence[Rolled], form: Callable[[Sequence[Rolled]], Markup]
) -> None:
    incoming.shape = shape(rolled.roll for rolled in rolls)
    incoming.reply(form(rolls))

"""/pick: one option from a list."""

from functools import partial

from markupsafe import Markup

from bot.dice.choices import read_options
from bot.telegram.dice.effort import worked_out
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording.choices import pick_answer
from bot.wording.text import cleaned


async def pick(incoming: IncomingMessage) -> None:
    # Cleaned first, so that an option with nothing to show is no option.
    incoming.arguments = cleaned(incoming.arguments)
    options = await worked_out(partial(read_options, language=incoming.t.language), incoming.arguments)
    answer = pick_answer(options, options.pick())
    if options.split_on_spaces and not options.inferred:
        answer += Markup("\n") + incoming.t("dice.pick.split_on_spaces")
    incoming.reply(answer)

"""The commands that take one message to answer. A `NotationError` is about `incoming.arguments`."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from bot.dice import choices
from bot.dice.ranges import roll_random
from bot.dice.rolling import Rolled, roll_message
from bot.dice.shapes import shape
from bot.telegram.dice import panel
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.push import push_keyboard
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording.choices import yes_or_no
from bot.wording.notes import other_spellings
from bot.wording.results import full_form, short_form
from bot.wording.systems import systems_guide


async def roll(incoming: IncomingMessage) -> None:
    if not await panel.roll_by_name(incoming):
        await _show(incoming, roll_message, short_form)


async def full(incoming: IncomingMessage) -> None:
    if not await panel.roll_by_name(incoming):
        await _show(incoming, roll_message, full_form)


async def random(incoming: IncomingMessage) -> None:
    await _show(incoming, roll_random, short_form)


async def ask(incoming: IncomingMessage) -> None:
    incoming.reply(yes_or_no(incoming.arguments, choices.ask(), await incoming.result_words()))


async def show_help(incoming: IncomingMessage) -> None:
    t, site = incoming.t, incoming.services.site_url
    parts = [t("dice.help.guide", bot=incoming.services.username), systems_guide(t)]
    if site:
        manual, playground = (f"{site}/{page}?lang={t.language}" for page in ("manual", "playground"))
        parts.append(t("dice.help.links", manual=manual, playground=playground))
    incoming.reply(Markup("\n\n").join(parts))


async def _show(
    incoming: IncomingMessage, roller: Callable[[str], Sequence[Rolled]], form: Callable[..., Markup]
) -> None:
    rolls, words = await worked_out(roller, incoming.arguments), await incoming.result_words()
    incoming.shape = shape(rolled.roll for rolled in rolls)
    html = form(rolls, words, below=other_spellings(incoming.arguments, rolls, incoming.t))
    incoming.reply(html, push_keyboard(incoming, html, rolls, words))

"""Yes or no, and picks, as Telegram HTML."""

from markupsafe import Markup

from bot.dice.choices import Options
from bot.i18n import Translator
from bot.wording.results import ENGLISH, quoted
from bot.wording.text import user_text

_LONGEST_QUESTION = 300
_LONGEST_OPTION = 300
_LONGEST_LIST = 800


def yes_or_no(question: str | None, yes: bool, t: Translator = ENGLISH) -> Markup:
    word, mark = (t("dice.result.yes"), "✅") if yes else (t("dice.result.no"), "❌")
    return quoted(question, _LONGEST_QUESTION) + Markup("<b>{}</b> {}").format(word, mark)


def pick_answer(options: Options, picked: str, *, with_list: bool = False) -> Markup:
    """`with_list` is for a chat that has not seen the options. They are also shown if they were inferred."""
    listed = user_text(" | ".join(options.items), _LONGEST_LIST) + Markup("\n→ ")
    return Markup("{}{}<b>{}</b>").format(
        quoted(options.label),
        listed if with_list or options.inferred else "",
        user_text(picked, _LONGEST_OPTION),
    )

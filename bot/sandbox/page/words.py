"""The page's own words, in the language of the person whom a tab plays."""

from functools import cache

from bot.i18n import Translator

# The scripts look these up by key.
_KEYS = (
    "chat.add",
    "chat.add.name",
    "chat.cancel_reply",
    "chat.chats",
    "chat.commands",
    "chat.copied",
    "chat.edited",
    "chat.ephemeral",
    "chat.expand",
    "chat.inline.empty",
    "chat.inline.results",
    "chat.language",
    "chat.latest",
    "chat.manual",
    "chat.message",
    "chat.messages",
    "chat.new_tab",
    "chat.no_answer",
    "chat.offline",
    "chat.ok",
    "chat.people",
    "chat.people.hint",
    "chat.picture",
    "chat.playground",
    "chat.refused",
    "chat.reply",
    "chat.send",
    "chat.spoiler",
    "chat.start",
    "chat.tagline",
    "chat.too_long",
    "chat.voice",
    "chat.voice.send",
    "chat.welcome.text",
    "chat.welcome.title",
)


@cache
def page_words(say: Translator) -> dict[str, str]:
    return {key: say.plain(key) for key in _KEYS}

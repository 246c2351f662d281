"""A messenger-like page on which to be the sandbox's people."""

from bot.sandbox.page.routes import add_chat_page

__all__ = ["add_chat_page"]

"""The manual and the notation playground."""

from bot.web.manual.routes import add_manual

__all__ = ["add_manual"]

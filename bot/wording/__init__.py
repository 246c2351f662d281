"""Rolls, errors and odds in words, for chats, pages and the terminal alike. Internal to the bot."""

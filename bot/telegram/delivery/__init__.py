"""Sends messages in order and within Telegram's limits."""

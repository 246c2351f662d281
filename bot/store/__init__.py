"""Sealed rows, transactions and migrations, on SQLite or PostgreSQL. Internal to the bot."""

"""Runs games: lock, step, save, deadlines. Internal to the bot."""

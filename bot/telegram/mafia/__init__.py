"""Mafia in Telegram: `handlers` turn updates into commands, and `views` turn the game into messages."""

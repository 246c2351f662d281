"""Dicedon: tabletop dice and Mafia for Telegram."""

__version__ = "0.2.0"

"""Dicedon: tabletop dice and Mafia for Telegram."""

"""The phases from which a scenario builds its nights and days."""

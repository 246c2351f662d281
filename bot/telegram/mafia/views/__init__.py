"""Pure functions from a room, or an event in it, to words and buttons."""

"""Face to face: a moderator runs the whole game from one message, which is edited."""

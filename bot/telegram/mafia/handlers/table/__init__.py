"""What a moderator's commands and taps do to a table."""

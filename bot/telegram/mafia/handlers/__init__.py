"""One handler serves both a typed command and its button."""

"""The pages of a table's one message."""

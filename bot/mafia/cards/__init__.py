"""The last-move cards, a file for each deck."""

"""The dice commands, and the wording of their answers."""

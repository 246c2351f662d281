"""What surrounds the rules: the lobby, comings and goings, and the clocks."""

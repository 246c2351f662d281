"""The data of a game, and the kinds of declaration that a scenario is made of."""

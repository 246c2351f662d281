"""The rules of Mafia as a pure function, `engine.step`. Internal to the bot; see docs/engine.md."""

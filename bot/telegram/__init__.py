"""Updates to commands, events to messages, paced delivery. Internal to the bot."""

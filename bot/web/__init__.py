"""Health, metrics, the webhook, the manual and the playground. Internal to the bot."""

"""`/status`, and the bot's own test of Discord."""

"""A server's settings, and deleting its data after it has removed the bot."""

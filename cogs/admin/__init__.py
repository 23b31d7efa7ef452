"""`/settings`, and deleting old data, such as that of servers that have removed the bot."""

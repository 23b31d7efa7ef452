"""What any part of the bot builds its messages from: layouts, forms, replies and emoji.

Nothing here knows of tables. `bot.messages` keeps a table's messages up to date.
"""

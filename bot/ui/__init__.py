"""What any part of the bot builds its messages from: layouts, forms and replies.

Nothing here knows of tables. `bot.messages` keeps a table's messages up to date.
"""

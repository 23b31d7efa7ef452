"""The building blocks of any of the bot's messages: layouts, forms and replies.

Nothing here depends on tables. `bot.messages` keeps a table's messages up to date.
"""

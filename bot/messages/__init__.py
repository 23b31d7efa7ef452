"""Delivery: editing, posting and deleting a table's Discord messages to match its layouts.

The rest of the bot uses `sync.MessageSync`, and describes the messages that a table should have
with the types in `wanted` and `keys`. The app also creates the `rate_limiter`. import-linter keeps
other code from importing the internal modules.

Each table has a stored record of its messages and of what each one shows. After any change, the
table's send queues (one for the channel, one for each player) compare that record with the layouts,
edit what differs and post what is missing. A restart, an outage and a deleted message are therefore
all repaired in the same way.
"""

"""Making Discord's messages match what the layouts say they should be.

The rest of the bot uses `sync.MessageSync`, and says which messages a table should have in the
types of `wanted` and `keys`. The app also makes the `rate_limiter`. import-linter guards the rest.

Each table has a stored record of its messages and of what each shows. After any change, its send
queues (one for the channel, one for each player) edit what differs and post what is missing. A
restart, an outage and a deleted message are then all handled alike.
"""

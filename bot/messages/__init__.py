"""Making Discord's messages match what the layouts say they should be.

The rest of the bot uses `sync.MessageSync`, and the modules that hold no state: `layout`, `wanted`,
`render`, `replies` and `inputs`. The app also makes the `rate_limiter` and the `emoji`.
import-linter guards the others.

Each table has a stored record of its messages and of what each shows. After any change, its send
queues (one for the channel, one for each player) edit what differs and post what is missing. A
restart, an outage and a deleted message are then all handled alike.
"""

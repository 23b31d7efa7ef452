"""Makes Discord's messages match what the views say they should be.

Nothing here fires a message and forgets it. Each game has a ledger of its messages and of what
each one shows. After any change, the *lanes* (one for the channel, one for each player) edit what
differs and post what is missing. A restart, an outage and a deleted message are then one case.
"""

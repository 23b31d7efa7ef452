"""The moderators' tools: **Strike**, barring authors, and `/decks hide`.

Their logic is in `bot/moderation`.
"""

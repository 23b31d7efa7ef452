"""The moderation logic that needs no Discord calls.

It covers who may write cards, removing texts, barring authors, and rate limits.
"""

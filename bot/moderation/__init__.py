"""The rules of moderation that need no Discord: typing, removals, bars and limits."""

"""What a moderator uses: **Strike**, bars and `/decks hide`. `bot/moderation` has the rules."""

"""What a moderator uses: **Strike**, and `/decks hide`. `bot/moderation` has the rules."""

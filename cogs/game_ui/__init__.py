"""What a game's own cogs are written against: `GameUI`, its options, and its view of a table."""

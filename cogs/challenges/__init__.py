"""A challenge's command, layouts and rematch. `bot/challenges` has the rules."""

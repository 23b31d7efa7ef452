"""A game night's command, its lobby and the watch on its event. `bot/nights` has the rules."""

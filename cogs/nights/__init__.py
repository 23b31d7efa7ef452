"""Game nights' command, lobby and event watcher. `bot/nights` has the rules."""

"""The daily hand's command, buttons and layouts. `bot/daily` has its rules and queries."""

"""The bot's Discord interface: commands, click handlers and layouts. Game rules are in `bot`."""

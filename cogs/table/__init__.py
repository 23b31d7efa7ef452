"""The Discord interface that all games share: the lobby, commands, buttons and standings."""

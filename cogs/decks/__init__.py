"""The `/decks` commands, which list, import, export and edit a server's cards."""

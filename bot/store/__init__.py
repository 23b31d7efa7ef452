"""SQLite: games in progress, results and decks."""

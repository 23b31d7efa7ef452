"""`/decks`: a server's own cards."""

"""Game nights: opening a lobby automatically when a server's scheduled event starts."""

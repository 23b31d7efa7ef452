"""Game nights: a lobby that opens when one of a server's scheduled events starts."""

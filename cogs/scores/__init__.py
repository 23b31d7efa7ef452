"""`/scores`: a server's results."""

"""Computer players. Each is handed one seat's view, and returns that seat's next move."""

"""`/status`, and its self-test of the Discord requests that the bot depends on."""

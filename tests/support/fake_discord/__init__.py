"""As much of Discord as the bot uses, served on 127.0.0.1."""

"""Commands, clicks and layouts. No rule of any game lives here."""

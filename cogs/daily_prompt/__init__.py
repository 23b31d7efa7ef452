"""`/rackare daily`: its private screens and daily public post. `bot/daily_prompt` has the rules."""

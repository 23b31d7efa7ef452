"""`/rackare daily`: its private screens and its day's post. `bot/daily_prompt` has the rules."""

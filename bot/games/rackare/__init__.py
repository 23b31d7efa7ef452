"""Rackare!: answer the prompt with the funniest cards."""

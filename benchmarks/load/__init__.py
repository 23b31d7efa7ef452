"""How much the real bot carries, in its own process, against the fake."""

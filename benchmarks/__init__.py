"""Trials of the real bot, as its own process, against a fake Discord on loopback."""

"""Rackbot, a Discord bot that hosts card games. Its commands and layouts are in `cogs/`."""

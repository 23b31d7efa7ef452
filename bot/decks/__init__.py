"""Prompt and answer cards, the readers of deck files, and each server's decks."""

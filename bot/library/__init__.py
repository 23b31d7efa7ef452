"""The decks that each server can play with."""

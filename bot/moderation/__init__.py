"""Moderation at a table: striking a text, who may write after that, and hiding a card."""

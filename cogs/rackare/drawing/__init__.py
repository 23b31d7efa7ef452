"""Rackare's cards and pro symbols, drawn with Pillow."""

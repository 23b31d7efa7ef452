"""Rackare's cards, and the files that hold them."""

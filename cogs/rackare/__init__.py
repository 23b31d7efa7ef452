"""Rackare's commands and layouts."""

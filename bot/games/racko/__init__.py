"""Rack-O: get ten numbered cards into ascending order."""

"""Challenges: one round against one friend, in a thread, at the relaxed pace."""

"""Challenges: a one-round game against one friend, in a thread, with two days for each move."""

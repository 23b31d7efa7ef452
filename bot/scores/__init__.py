"""Scores derived from game results: players' totals, ratings, winning sentences, and erasure."""

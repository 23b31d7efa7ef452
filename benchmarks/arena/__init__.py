"""`python -m benchmarks.arena`: computer players against each other, on the real rules."""

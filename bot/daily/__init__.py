"""The daily hand: one deal of solitaire a day, the same for everyone, with one try each."""

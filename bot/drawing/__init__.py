"""The games as pictures. Every word arrives translated, and every picture leaves as a PNG."""

"""The real bot in a simulated Discord, served to a browser. Needs the `demo` extra."""

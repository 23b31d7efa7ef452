"""The demo: the real bot in a simulated Discord, shown in a browser. Needs the `demo` extra."""

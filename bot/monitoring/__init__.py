"""The HTTP endpoints `/health` and `/metrics`. They are served only if MONITOR_PORT is set."""


class MonitorError(Exception):
    """The endpoints cannot be served. The message is for the admin."""

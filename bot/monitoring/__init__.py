"""`/health` and `/metrics`. Nothing here is set up unless MONITOR_PORT is."""


class MonitorError(Exception):
    """The endpoints cannot be served. The message is for the admin."""

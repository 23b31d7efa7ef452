"""`/health` and `/metrics`. Nothing here is set up unless MONITOR_PORT is."""

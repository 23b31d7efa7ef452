"""The daily backup, the expiry of old copies, and restoring one."""

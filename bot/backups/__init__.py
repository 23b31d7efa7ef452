"""Making the daily database backup, deleting old backups, and restoring a backup."""

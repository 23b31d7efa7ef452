"""The files that ship with Rackbot. The database is never kept here."""

"""SQLite: the connection, its migrations, and a module of queries for each kind of record."""

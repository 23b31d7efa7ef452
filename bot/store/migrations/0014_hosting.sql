-- Who has been forgotten, so that a restore can forget them again. `person` is a hash of their id,
-- keyed with `salt`. `bot/backups/forgotten.py` explains the row with an empty salt.
-- A restore may have made this table already, in a backup of an older format.
CREATE TABLE IF NOT EXISTS forgotten (
    salt BLOB PRIMARY KEY,
    person INTEGER NOT NULL,
    at REAL NOT NULL
) WITHOUT ROWID;

-- Each server's latest troubles, for /status. `bot/status/troubles.py` explains the columns.
CREATE TABLE troubles (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX troubles_by_server ON troubles (guild_id);

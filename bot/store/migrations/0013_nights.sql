-- A career now keeps its wins and games of every month, as {"2026-03": [wins, games]}.
CREATE TABLE new_careers (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    rating REAL,
    wins INTEGER NOT NULL,
    games INTEGER NOT NULL,
    last_played TEXT NOT NULL,
    months TEXT NOT NULL,
    career TEXT NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
);
-- The careers are summed again. The old rows are copied for their names, which may be newer than
-- those in the results.
INSERT INTO new_careers
SELECT guild_id, game, user_id, name, rating, wins, games, last_played, '{}', career FROM careers;
DROP TABLE careers;
ALTER TABLE new_careers RENAME TO careers;
CREATE INDEX careers_by_user ON careers (user_id, guild_id);
INSERT OR IGNORE INTO stale_careers SELECT DISTINCT coalesce(guild_id, 0) FROM results;

-- The latest month whose champions the bot has named on each server.
CREATE TABLE named_months (
    guild_id INTEGER PRIMARY KEY,
    month TEXT NOT NULL
);

-- The scheduled events that open a lobby. `bot/nights/queries.py` explains the columns.
CREATE TABLE nights (
    event_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    opened_for REAL,
    said_waiting INTEGER NOT NULL
);
CREATE INDEX nights_by_server ON nights (guild_id);

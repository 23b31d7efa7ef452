-- The day's deal, the same for everyone. Days are in UTC, counted from 1970.
CREATE TABLE daily_deals (
    day INTEGER PRIMARY KEY,
    seed TEXT NOT NULL,
    par INTEGER NOT NULL
);

-- Each person's last finished daily hand, and that of the day before it.
CREATE TABLE daily_results (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    game_id TEXT NOT NULL,
    turns INTEGER NOT NULL,
    par INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;

-- Who has played or shared a day's hand on a server, under their name there.
CREATE TABLE daily_players (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;

-- Challenges that have not been accepted, on any server. `made_at` is in seconds since 1970.
CREATE TABLE challenges (
    challenger INTEGER NOT NULL,
    friend INTEGER NOT NULL,
    made_at REAL NOT NULL,
    PRIMARY KEY (challenger, friend)
) WITHOUT ROWID;

ALTER TABLE results ADD COLUMN challenge INTEGER NOT NULL DEFAULT 0;

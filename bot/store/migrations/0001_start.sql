-- A game that is in progress, or whose last messages have yet to be delivered.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    guild_id INTEGER,
    snapshot TEXT NOT NULL,
    -- Why the snapshot could not be read. Such a game is tried again at each start.
    set_aside TEXT
);

-- The messages that a game has on Discord.
CREATE TABLE ledgers (
    game_id TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    ledger TEXT NOT NULL
);

CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    guild_id INTEGER,
    channel_id INTEGER NOT NULL,
    finished_at TEXT NOT NULL,
    finished_early INTEGER NOT NULL,
    params TEXT NOT NULL,
    -- What a rematch starts from.
    options TEXT NOT NULL,
    pace TEXT NOT NULL
);
CREATE INDEX results_by_guild ON results (guild_id, game);

CREATE TABLE result_players (
    result_id INTEGER NOT NULL REFERENCES results (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    won INTEGER NOT NULL,
    total_points INTEGER NOT NULL,
    -- 'left' or 'kicked', for a player who did not stay to the end.
    departure TEXT,
    -- The hand or round in which a latecomer joined, and 0 for the others.
    joined_in INTEGER NOT NULL,
    stats TEXT NOT NULL,
    PRIMARY KEY (result_id, seat)
) WITHOUT ROWID;

-- A version is a hash of the cards, so it never changes under a game that uses it.
CREATE TABLE deck_versions (
    version TEXT PRIMARY KEY,
    cards TEXT NOT NULL
);

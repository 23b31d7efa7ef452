-- Whether the game's options and ending let it be rated, and its hands or rounds.
ALTER TABLE results ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN length INTEGER NOT NULL DEFAULT 0;
UPDATE results SET
    length = coalesce(json_extract(params, '$.hands_played'), json_extract(params, '$.rounds_played')),
    rated = NOT finished_early AND CASE game
        WHEN 'racko' THEN json_extract(params, '$.points_target') >= 200
            AND coalesce(json_extract(options, '$.hands_played'), 3) >= 3
            AND NOT coalesce(json_extract(params, '$.hints'), 0)
        ELSE json_extract(params, '$.points_target') >= 3
            AND NOT (json_extract(params, '$.won_by_haiku') AND json_extract(params, '$.rounds_played') < 5)
    END;

CREATE INDEX results_by_age ON results (guild_id, id);
CREATE INDEX result_players_by_user ON result_players (user_id);

-- The sum of one person's results, so that no view has to read them all. Games in DMs are under
-- guild 0. The columns before `career` repeat the parts of it that a leaderboard needs.
CREATE TABLE careers (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    rating REAL,
    wins INTEGER NOT NULL,
    games INTEGER NOT NULL,
    month TEXT NOT NULL,
    month_wins INTEGER NOT NULL,
    month_games INTEGER NOT NULL,
    career TEXT NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
);

-- Servers whose careers have to be summed again.
CREATE TABLE stale_careers (guild_id INTEGER PRIMARY KEY);
INSERT INTO stale_careers SELECT DISTINCT coalesce(guild_id, 0) FROM results;

-- Winning sentences, numbered within their server. A poem has no prompt.
CREATE TABLE highlights (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game_id TEXT NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    adult INTEGER NOT NULL,
    prompt TEXT,
    answers TEXT NOT NULL,
    PRIMARY KEY (guild_id, number)
);
CREATE INDEX highlights_for_all_ages ON highlights (guild_id, adult, number);
CREATE INDEX highlights_by_user ON highlights (user_id);

-- When the bot was found to have been removed from a server, in seconds since 1970.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    noticed_at REAL NOT NULL
);

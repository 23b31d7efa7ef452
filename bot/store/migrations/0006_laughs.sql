-- The laughs and votes that a winning sentence got.
ALTER TABLE highlights ADD COLUMN laughs INTEGER NOT NULL DEFAULT 0;
CREATE INDEX highlights_by_laughs ON highlights (guild_id, laughs, number);

-- The people who keep their cards in the channel, and not in a DM.
CREATE TABLE channel_players (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- Whoever wins by a haiku is rated first, so servers that have such a game are rated afresh.
INSERT OR IGNORE INTO stale_careers
SELECT DISTINCT guild_id FROM results WHERE json_extract(params, '$.won_by_haiku');

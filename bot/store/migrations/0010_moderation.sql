-- The key of every keyed hash in this database.
CREATE TABLE secret (key BLOB NOT NULL);
INSERT INTO secret VALUES (randomblob(32));

-- Who is barred from typing on a server, or under guild 0, has just been forgotten. `person` is the
-- keyed hash of their id. Times here are in seconds since 1970.
CREATE TABLE holds (
    guild_id INTEGER NOT NULL,
    person INTEGER NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (guild_id, person)
) WITHOUT ROWID;

-- What has been done lately that counts towards a limit. `subject` is a keyed hash of the limit's
-- name and of whom or what it is for. `game_id` is the table that was opened, if one was.
CREATE TABLE counted_uses (
    guild_id INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    game_id TEXT,
    until REAL NOT NULL
);
CREATE INDEX counted_uses_by_subject ON counted_uses (subject);
CREATE INDEX counted_uses_by_game ON counted_uses (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX counted_uses_by_end ON counted_uses (until);

-- The texts that a server has struck, each by a hash of its words.
CREATE TABLE struck_texts (
    guild_id INTEGER NOT NULL,
    key INTEGER NOT NULL,
    PRIMARY KEY (guild_id, key)
) WITHOUT ROWID;

-- The messages in which sentences have been shared. `keys` is a JSON list of their texts' hashes.
CREATE TABLE shared_lists (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    keys TEXT NOT NULL,
    PRIMARY KEY (guild_id, message_id)
) WITHOUT ROWID;

-- A challenge's two people become keyed hashes. Challenger 0 stood for anyone who was forgotten.
DELETE FROM challenges WHERE challenger = 0;
UPDATE challenges SET
    challenger = keyed_hash((SELECT key FROM secret), challenger),
    friend = keyed_hash((SELECT key FROM secret), friend);

-- Saving any setting also stored the default of this one, so a stored true may be nobody's choice.
UPDATE servers SET settings = json_remove(settings, '$.write_ins')
WHERE json_extract(settings, '$.write_ins');

-- A winning sentence gets the channel that it was played in, or 0 if that is not known, and a JSON
-- list of its written cards. One with a removed deck card is kept, and not shown.
ALTER TABLE highlights ADD COLUMN channel_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE highlights ADD COLUMN written TEXT NOT NULL DEFAULT '[]';
ALTER TABLE highlights ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
CREATE INDEX highlights_written ON highlights (guild_id, channel_id) WHERE written != '[]';
INSERT INTO timers SELECT DISTINCT 'apply_removals', guild_id, 0 FROM hidden_cards;

UPDATE highlights SET channel_id = coalesce(
    (SELECT channel_id FROM results WHERE game_id = highlights.game_id),
    (
        SELECT iif(json_valid(snapshot), json_extract(snapshot, '$.channel_id'), NULL)
        FROM games WHERE id = highlights.game_id
    ),
    0
);

-- Which cards were written was not stored. A card counts as dealt if a shipped or an imported deck
-- has it, or if the server has heard it dealt. One in `own` may have been written and then approved,
-- so it counts as written. Nobody could write cards up to format 3.
CREATE TEMP TABLE in_decks AS
SELECT guild_id, answer.value AS text, min(name IN ('own', 'own-adult')) AS was_typed
FROM decks, json_each(iif(json_valid(cards), cards, '{}'), '$.answers') AS answer
GROUP BY guild_id, answer.value;
CREATE INDEX temp.in_decks_by_text ON in_decks (guild_id, text);

UPDATE highlights SET written = (
    SELECT json_group_array(answer.value) FROM json_each(answers) AS answer
    WHERE NOT is_shipped(answer.value) AND coalesce(
        (SELECT was_typed FROM in_decks WHERE guild_id = highlights.guild_id AND text = answer.value),
        NOT EXISTS (
            SELECT 1 FROM heard_cards
            WHERE guild_id = highlights.guild_id AND card = fingerprint(answer.value) AND heard > 0
        )
    )
) WHERE user_id IS NOT NULL AND (SELECT user_version FROM pragma_user_version) > 3;
DROP TABLE in_decks;

-- A suggestion gets the channel that it was typed in. One from a game takes its sentence's, or 0.
-- That of `/decks add` was not stored, and stays NULL. `card` becomes the hash that removals use.
ALTER TABLE suggestions ADD COLUMN channel_id INTEGER;
UPDATE suggestions SET channel_id = coalesce((
    SELECT highlights.channel_id FROM highlights, json_each(answers) AS answer
    WHERE highlights.user_id = suggestions.user_id AND highlights.guild_id = suggestions.guild_id
        AND fingerprint(answer.value) = suggestions.card
    ORDER BY number LIMIT 1
), 0) WHERE won;
UPDATE OR IGNORE suggestions SET card = key_of(text) WHERE card = fingerprint(text);

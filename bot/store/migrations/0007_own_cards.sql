-- The cards that a server has heard, each by a hash of its text. `heard` numbers them in the order
-- in which they were last heard, and is 0 for a card that has been added and not heard since.
CREATE TABLE heard_cards (
    guild_id INTEGER NOT NULL,
    card INTEGER NOT NULL,
    heard INTEGER NOT NULL,
    plays INTEGER NOT NULL DEFAULT 0,
    credit REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, card)
) WITHOUT ROWID;
CREATE INDEX heard_cards_by_age ON heard_cards (guild_id, heard);

-- Cards that wait for a manager. Buttons hold the ids, so none is used twice.
CREATE TABLE suggestions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    is_prompt INTEGER NOT NULL,
    adult INTEGER NOT NULL,
    won INTEGER NOT NULL,
    -- The hash of the text as it was suggested, before any mending.
    card INTEGER NOT NULL,
    UNIQUE (guild_id, card)
);

-- A deck that has been removed leaves the settings.
UPDATE servers SET settings = json_set(settings, '$.decks', json((
    SELECT json_group_array(value) FROM json_each(settings, '$.decks')
    WHERE value IN ('en', 'sv') OR value IN (SELECT name FROM decks WHERE guild_id = servers.guild_id)
)));

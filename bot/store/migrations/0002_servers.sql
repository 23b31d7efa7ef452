-- What `/settings` holds. A server that has changed nothing has no row.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
);

-- A server's own decks. Games play with a mix of them, which is kept in deck_versions.
CREATE TABLE decks (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    adult INTEGER NOT NULL,
    cards TEXT NOT NULL,
    PRIMARY KEY (guild_id, name)
);

CREATE TABLE hidden_cards (
    guild_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (guild_id, text)
) WITHOUT ROWID;

-- The channels that play the daily prompt. `due_at` is when the bot next looks at one, in seconds
-- since 1970, and `stopped` says that a moderator has stopped its posts.
CREATE TABLE prompt_channels (
    channel_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    due_at REAL,
    stopped INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX prompt_channels_by_time ON prompt_channels (due_at);

-- One day's prompt in one channel. Buttons hold the ids, so none is used twice. `pool` is a JSON
-- list of the cards that hands are dealt from, and `post_keys` one of the hashes of the post's texts.
CREATE TABLE prompt_rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL REFERENCES prompt_channels ON DELETE CASCADE,
    day INTEGER NOT NULL,
    seed TEXT NOT NULL,
    text TEXT NOT NULL,
    pick INTEGER NOT NULL,
    adult INTEGER NOT NULL,
    hands_dealt INTEGER NOT NULL DEFAULT 0,
    answered INTEGER NOT NULL DEFAULT 0,
    entry_count INTEGER NOT NULL DEFAULT 0,
    closed_on INTEGER,
    counted_on INTEGER,
    post_tried_at REAL,
    post_id INTEGER,
    post_keys TEXT NOT NULL DEFAULT '[]',
    pool TEXT NOT NULL,
    UNIQUE (channel_id, day)
);
CREATE INDEX prompt_rounds_by_server ON prompt_rounds (guild_id);

-- Whoever has been dealt a hand. `person` is the keyed hash of their id. `cards` and `written` are
-- JSON lists, and `entry` is the key of their answer once it is played.
CREATE TABLE prompt_players (
    round_id INTEGER NOT NULL REFERENCES prompt_rounds ON DELETE CASCADE,
    person INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    hand INTEGER NOT NULL,
    cards TEXT NOT NULL,
    written TEXT NOT NULL,
    entry INTEGER,
    taken_out INTEGER NOT NULL,
    struck_on INTEGER,
    told_on INTEGER,
    PRIMARY KEY (person, round_id)
) WITHOUT ROWID;
CREATE INDEX prompt_players_by_entry ON prompt_players (round_id, entry);

-- The different answers of a round that has closed, and how each has done. None names an author.
CREATE TABLE prompt_entries (
    round_id INTEGER NOT NULL REFERENCES prompt_rounds ON DELETE CASCADE,
    key INTEGER NOT NULL,
    cards TEXT NOT NULL,
    written TEXT NOT NULL,
    lot INTEGER NOT NULL,
    offered INTEGER NOT NULL,
    shown INTEGER NOT NULL,
    won INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    place INTEGER,
    PRIMARY KEY (round_id, key)
) WITHOUT ROWID;
CREATE INDEX prompt_entries_to_offer ON prompt_entries (round_id, offered, lot);
CREATE INDEX prompt_entries_to_list ON prompt_entries (round_id, place, hidden DESC, key);

-- The screens that each voter has been given, as JSON. Which answers they picked is not stored.
CREATE TABLE prompt_voters (
    round_id INTEGER NOT NULL REFERENCES prompt_rounds ON DELETE CASCADE,
    person INTEGER NOT NULL,
    screens TEXT NOT NULL,
    PRIMARY KEY (round_id, person)
) WITHOUT ROWID;

-- Each person's wins and streak on a server. `last_day` is the last on which they answered.
CREATE TABLE prompt_scores (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    wins INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

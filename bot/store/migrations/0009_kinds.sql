-- Timers that outlast a restart. `due_at` is in seconds since 1970.
CREATE TABLE timers (
    job TEXT NOT NULL,
    subject TEXT NOT NULL,
    due_at REAL NOT NULL,
    PRIMARY KEY (job, subject)
) WITHOUT ROWID;

-- A server that has removed the bot gets a timer, which erases its data after 30 days.
INSERT INTO timers SELECT 'erase_server', guild_id, noticed_at + 30 * 24 * 3600 FROM departures;
DROP TABLE departures;

-- A result names the kind of its table. The column is renamed, and holds text despite its type,
-- because DROP COLUMN damages a table in SQLite before 3.35.5.
ALTER TABLE results RENAME COLUMN challenge TO kind;
UPDATE results SET kind = iif(kind, 'challenge', iif(guild_id IS NULL, 'dm', 'server'));

-- Rackare's options no longer hold a pile of prompts.
UPDATE results SET options = json_remove(options, '$.prompts')
WHERE game = 'rackare' AND json_valid(options);

-- Both changes, in the snapshots. One that is damaged is passed over, and its game is set aside.
UPDATE games SET snapshot = json_set(
    json_remove(snapshot, '$.daily', '$.challenge', '$.options.prompts'),
    '$.kind',
    json(CASE
        WHEN json_type(snapshot, '$.daily') = 'object'
            THEN json_set(json_extract(snapshot, '$.daily'), '$.name', 'daily')
        WHEN json_type(snapshot, '$.challenge') = 'object'
            THEN json_set(json_extract(snapshot, '$.challenge'), '$.name', 'challenge')
        ELSE json_object('name', iif(guild_id IS NULL, 'dm', 'server'))
    END)
) WHERE json_valid(snapshot);

UPDATE games SET snapshot = json_set(
    json_remove(snapshot, '$.result.challenge'),
    '$.result.kind', json_extract(snapshot, '$.kind.name'),
    -- The options are JSON inside a string. Adding '' keeps them a string.
    '$.result.options', '' || json_remove(json_extract(snapshot, '$.result.options'), '$.prompts')
) WHERE iif(json_valid(snapshot), json_valid(json_extract(snapshot, '$.result.options')), 0);

-- In the record of a game's messages, four flags of each player become `cards_go`, and the key of
-- a nudge becomes a pair. A player whose part is damaged has their messages posted anew.
UPDATE sent_messages SET record = json_set(
    json_remove(record, '$.strikes_seen'),
    '$.amendments_seen', coalesce(json_extract(record, '$.strikes_seen'), 0),
    '$.players', json((
        SELECT json_group_object(key, json_set(
            json_remove(value, '$.dms_closed', '$.dms_barred', '$.prefers_channel', '$.chose_channel'),
            '$.cards_go', CASE
                WHEN json_extract(value, '$.dms_closed')
                    THEN iif(json_extract(value, '$.dms_barred'), 'dms_barred', 'dms_closed')
                WHEN json_extract(value, '$.prefers_channel') THEN 'in_channel'
                WHEN json_extract(value, '$.chose_channel') THEN 'by_dm_for_now'
                ELSE 'by_dm'
            END,
            '$.nudge_for', json(CASE
                WHEN nudge GLOB '*:kept'
                    THEN json_array(substr(nudge, 1, length(nudge) - 5), json('true'))
                WHEN nudge IS NOT NULL THEN json_array(nudge, json('false'))
            END)
        ))
        FROM (
            SELECT key, value, json_extract(value, '$.nudge_for') AS nudge
            FROM json_each(record, '$.players') WHERE type = 'object'
        )
    ))
) WHERE json_valid(record);

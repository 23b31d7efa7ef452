-- A player's result says whether it counts for their rating, and whether they are placed last
-- whatever their points. The first column is renamed, as DROP COLUMN damages a table in SQLite
-- before 3.35.5. When a leaver left was not stored, so in Rackare they are rated by their points.
ALTER TABLE result_players RENAME COLUMN joined_in TO rated;
ALTER TABLE result_players ADD COLUMN forfeited INTEGER NOT NULL DEFAULT 0;
UPDATE result_players SET
    rated = departure IS NOT 'kicked' AND 2 * result_players.rated <= results.length,
    forfeited = departure IS 'kicked' OR (departure IS 'left' AND results.game != 'rackare')
FROM results WHERE results.id = result_id;

-- The same, in the result that a snapshot holds. One that is damaged is passed over.
UPDATE games SET snapshot = json_set(snapshot, '$.result.players', json((
    SELECT json_group_array(json_set(
        json_remove(value, '$.joined_in'),
        '$.rated',
        json(iif(
            json_extract(value, '$.departure') IS NOT 'kicked'
                AND 2 * json_extract(value, '$.joined_in')
                    <= coalesce(json_extract(snapshot, '$.result.length'), 0),
            'true', 'false'
        )),
        '$.forfeited',
        json(iif(
            json_extract(value, '$.departure') IS 'kicked'
                OR (json_extract(value, '$.departure') IS 'left' AND game != 'rackare'),
            'true', 'false'
        ))
    )) FROM json_each(snapshot, '$.result.players') WHERE type = 'object'
))) WHERE iif(json_valid(snapshot), json_type(snapshot, '$.result.players') = 'array', 0);

-- Rackare's state now holds who has been kicked, and how many rounds each player has sat out. For
-- a game in progress, only the rounds before a latecomer joined are known.
UPDATE games SET snapshot = json_set(snapshot, '$.state.players', json((
    SELECT json_group_array(json_set(
        seat.value,
        '$.sat_out',
        max(0, coalesce(json_extract(snapshot, '$.players[' || seat.key || '].joined_in'), 0) - 1),
        '$.disqualified',
        json(iif(
            json_extract(snapshot, '$.players[' || seat.key || '].user_id')
                IN (SELECT value FROM json_each(snapshot, '$.kicked')),
            'true', 'false'
        ))
    )) FROM json_each(snapshot, '$.state.players') AS seat WHERE seat.type = 'object'
))) WHERE game = 'rackare'
    AND iif(json_valid(snapshot), json_type(snapshot, '$.state.players') = 'array', 0);

-- Every career is summed again, with the new ratings. `last_played` is like `results.finished_at`.
DELETE FROM careers;
ALTER TABLE careers RENAME COLUMN month TO last_played;
CREATE INDEX careers_by_user ON careers (user_id, guild_id);
INSERT OR IGNORE INTO stale_careers SELECT DISTINCT coalesce(guild_id, 0) FROM results;

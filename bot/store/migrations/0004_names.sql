-- Keys are renamed in the text of the JSON. Nothing that a user typed can match: inside a string,
-- a quotation mark has a backslash before it.
UPDATE games SET snapshot =
    replace(replace(replace(replace(replace(replace(replace(replace(snapshot,
        '"motions":', '"proposals":'),
        '"chapter":', '"round":'),
        '"called":', '"invited":'),
        '"touched":', '"changed_at":'),
        '"mover":', '"last_mover":'),
        '"errand":', '"swap_reason":'),
        '"tells":', '"seats":'),
        '"spurned":', '"passed_over":');

ALTER TABLE ledgers RENAME TO sent_messages;
ALTER TABLE sent_messages RENAME COLUMN ledger TO record;
UPDATE sent_messages SET record =
    replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(record,
        '"chapter":', '"round":'),
        '"posts":', '"channel":'),
        '"desks":', '"players":'),
        '"trash":', '"to_delete":'),
        '"unsure":', '"maybe_sent":'),
        '"told":', '"knows_my_cards":'),
        '"here":', '"in_channel":'),
        '"under":', '"under_board":'),
        '"stays_here":', '"prefers_channel":'),
        '"dm_parked":', '"dm_inactive":'),
        '"retired":', '"old_dms":');

-- A played card was its place in the deck. Now it is that, its text and its source. Whatever is
-- damaged is passed over, and its game is set aside as before.
CREATE TEMP TABLE played AS
SELECT games.id, row_number() OVER (PARTITION BY games.id) AS number, node.fullkey AS path,
    json_object(
        'id', node.value, 'source', 'deck',
        'text', iif(json_valid(cards), json_extract(cards, '$.answers[' || node.value || ']'), NULL)
    ) AS card
FROM games, json_tree(iif(json_valid(snapshot), snapshot, '{}')) AS node, deck_versions
WHERE game = 'rackare' AND node.type = 'integer' AND node.value >= 0
    AND (node.fullkey GLOB '$.state.players*.picks*' OR node.fullkey GLOB '$.state.history*.wins*.cards*')
    AND version = iif(json_valid(snapshot), json_extract(snapshot, '$.state.deck'), NULL);

WITH RECURSIVE rewritten (id, done, snapshot) AS (
    SELECT id, 0, snapshot FROM games
    UNION ALL
    SELECT id, number, json_set(snapshot, path, json(card))
    FROM rewritten JOIN played USING (id) WHERE number = done + 1
)
UPDATE games SET snapshot = last.snapshot
FROM (SELECT id, snapshot, max(done) FROM rewritten GROUP BY id) AS last WHERE last.id = games.id;

DROP TABLE played;

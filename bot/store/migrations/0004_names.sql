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

-- A played card was its place in the deck. Now it is that, its text and its source. A snapshot or
-- a deck that is no JSON is left alone, and its game is set aside as before.
UPDATE games SET snapshot = json_set(
    snapshot,
    '$.state.players', json((
        SELECT json_group_array(json_set(player.value, '$.picks', json((
            SELECT json_group_array(json_object(
                'id', card.value, 'source', 'deck',
                'text', json_extract(cards, '$.answers[' || card.value || ']')
            )) FROM json_each(player.value, '$.picks') AS card
        )))) FROM json_each(snapshot, '$.state.players') AS player
    )),
    '$.state.history', json((
        SELECT json_group_array(json_set(round.value, '$.wins', json((
            SELECT json_group_array(json_set(win.value, '$.cards', json((
                SELECT json_group_array(json_object(
                    'id', card.value, 'source', 'deck',
                    'text', json_extract(cards, '$.answers[' || card.value || ']')
                )) FROM json_each(win.value, '$.cards') AS card
            )))) FROM json_each(round.value, '$.wins') AS win
        )))) FROM json_each(snapshot, '$.state.history') AS round
    ))
)
FROM deck_versions
WHERE game = 'rackare' AND json_valid(cards)
    AND version = iif(json_valid(snapshot), json_extract(snapshot, '$.state.deck'), NULL);

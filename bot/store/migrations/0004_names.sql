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
UPDATE sent_messages SET record = replace(record, '"chapter":', '"round":');

-- What the stored games called a nudge, a call or a notice is now called a reminder.
UPDATE games SET snapshot = json_set(
    json_remove(snapshot, '$.deadline.nudges', '$.deadline.nudged'),
    '$.deadline.reminders', json(coalesce(json_extract(snapshot, '$.deadline.nudges'), '{}')),
    '$.deadline.reminded', json(coalesce(json_extract(snapshot, '$.deadline.nudged'), '[]'))
) WHERE iif(json_valid(snapshot), json_type(snapshot, '$.deadline') = 'object', 0);

-- The record of a game's messages holds no text of users, so its words can simply be replaced.
UPDATE sent_messages SET record = replace(record, '"nudge', '"reminder');
UPDATE sent_messages SET record = replace(record, '"calls":', '"reminder_count":');
UPDATE sent_messages SET record = replace(record, '"notices":', '"channel_reminders":');

-- What the stored games called a nudge, a call or a notice is now called a reminder.
-- Only keys can match these patterns, because a quotation mark in a user's text is escaped.
UPDATE games
SET snapshot = replace(replace(snapshot, '"nudges":', '"reminders":'), '"nudged":', '"reminded":')
WHERE json_valid(snapshot);

-- The record of a game's messages holds no text of users. The first pattern matches the fields
-- `nudge` and `nudge_for`, and the keys of messages, such as "nudge:2:7".
UPDATE sent_messages SET record = replace(record, '"nudge', '"reminder');
UPDATE sent_messages SET record = replace(record, '"calls":', '"reminder_count":');
UPDATE sent_messages SET record = replace(record, '"notices":', '"channel_reminders":');

-- A suggested prompt keeps its pro symbol, and how many cards it takes. The pick of an earlier one
-- stays NULL, and follows from its blanks.
ALTER TABLE suggestions ADD COLUMN pick INTEGER;
ALTER TABLE suggestions ADD COLUMN symbol TEXT;

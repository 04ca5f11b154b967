-- The day on which an unsolved attempt was shown its answer: on giving up, or on having missed it.
ALTER TABLE daily_attempts ADD COLUMN revealed_on TEXT;

-- A reminder answers nobody and a DM carries no locale, so languages have to be stored.

ALTER TABLE games ADD COLUMN language TEXT NOT NULL DEFAULT 'en';

CREATE TABLE preferences (
    user_id  INTEGER PRIMARY KEY,
    settings TEXT NOT NULL CHECK (json_valid(settings))
);

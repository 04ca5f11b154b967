-- A game against the bot alone is its starter's own, and leaves the channel's slot free.
ALTER TABLE games ADD COLUMN is_personal INTEGER NOT NULL DEFAULT FALSE;
DROP INDEX games_running;
CREATE UNIQUE INDEX games_running ON games (channel_id, slot, iif(is_personal, started_by, 0))
WHERE ended_at IS NULL;
UPDATE games SET is_personal = TRUE
WHERE kind = 'checkers' AND (SELECT count(user_id) FROM seats WHERE game_id = id) = 1;
UPDATE games SET deadline = deadline + 30 * 24 * 60 * 60, remind_at = deadline + 23 * 24 * 60 * 60
WHERE is_personal AND ended_at IS NULL AND NOT coalesce(json_extract(settings, '$.clock'), 0);

-- How many more rated games its person needed, if their rating was provisional before this one.
ALTER TABLE seats ADD COLUMN games_to_place INTEGER;

-- How strong the level `auto` takes each person to be, and how many games it has to go by.
CREATE TABLE checkers_strengths (
    user_id  INTEGER PRIMARY KEY,
    strength INTEGER NOT NULL,
    games    INTEGER NOT NULL
);

UPDATE preferences SET settings = json_set(json_remove(settings, '$.text_board'), '$.board', 'text')
WHERE json_extract(settings, '$.text_board');

-- A game's board follows its players' preferences, so a wish for text moves there from the game.
INSERT INTO preferences (user_id, settings)
SELECT DISTINCT user_id, '{"board":"text"}'
FROM games JOIN seats ON game_id = games.id, json_each(settings, '$.text_readers') AS reader
WHERE ended_at IS NULL AND reader.value = number AND user_id
ON CONFLICT DO UPDATE SET settings = json_set(settings, '$.board', 'text');
UPDATE games SET settings = json_remove(settings, '$.text_readers') WHERE kind = 'checkers';

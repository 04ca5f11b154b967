-- One name for each thing, one lobby for tables and races, and one form for every daily puzzle.

ALTER TABLE games RENAME COLUMN answers_only TO user_installed;
ALTER TABLE servers RENAME COLUMN rules TO settings;
ALTER TABLE riddles RENAME TO head_solves;

-- Help taken before `help_taken` existed is put down to every player, or to nobody in particular.
-- Such a game was promised to be unrated.
UPDATE seats SET unrated = coalesce(unrated, 'helped') WHERE user_id AND game_id IN (
    SELECT id FROM games
    WHERE helped AND ended_at IS NULL AND id NOT IN (SELECT game_id FROM help_taken)
);
INSERT OR IGNORE INTO help_taken (game_id, user_id)
SELECT id, coalesce(user_id, 0) FROM games LEFT JOIN seats ON game_id = id AND user_id
WHERE helped AND id NOT IN (SELECT game_id FROM help_taken);
ALTER TABLE games DROP COLUMN helped;

-- House rules become one value, `rules`. A patch leaves out the keys whose values are null.
UPDATE games SET settings = json_patch(
    json_remove(settings, '$.corners', '$.jumps', '$.marbles', '$.finish'),
    json_object('rules', json_object(
        'corners', json_extract(settings, '$.corners'), 'jumps', json_extract(settings, '$.jumps'),
        'marbles', json_extract(settings, '$.marbles'), 'finish', json_extract(settings, '$.finish')
    ))
) WHERE kind = 'checkers';
UPDATE games SET settings = json_extract(settings, '$.plan') WHERE kind IN ('lobby', 'invitation');
UPDATE games SET settings = json_patch(
    json_remove(settings, '$.corners', '$.jumps', '$.marbles', '$.finish'),
    json_object('rules', json_object(
        'corners', json_extract(settings, '$.corners'), 'jumps', json_extract(settings, '$.jumps'),
        'marbles', json_extract(settings, '$.marbles'), 'finish', json_extract(settings, '$.finish')
    ))
) WHERE kind IN ('lobby', 'invitation') AND json_extract(settings, '$.game') = 'checkers';

-- A race that has not begun is a lobby.
UPDATE games SET kind = 'lobby', settings = json_object(
    'game', 'race',
    'variant', json(json_extract(settings, '$.variant')),
    'minutes', json_extract(settings, '$.minutes')
) WHERE kind = 'race' AND NOT json_extract(settings, '$.has_begun');
UPDATE games SET settings = json_remove(settings, '$.has_begun') WHERE kind = 'race';

-- A lobby or an invitation turns into its game, so ids no longer say which game ended last.
DROP INDEX games_by_channel;
CREATE INDEX games_by_channel ON games (channel_id, slot, ended_at);

-- Set when a game's card shows a deadline that has since been moved, or buttons of an old form.
ALTER TABLE games ADD COLUMN needs_redraw INTEGER NOT NULL DEFAULT FALSE;
CREATE INDEX games_to_redraw ON games (deadline) WHERE needs_redraw;
UPDATE games SET needs_redraw = TRUE
WHERE ended_at IS NULL AND message_id AND kind IN ('checkers', 'lobby', 'race');

-- Who sits at or has guessed in each running game, so that finding them skips the finished ones.
CREATE TABLE playing (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX playing_by_game ON playing (game_id);
INSERT INTO playing (user_id, game_id)
SELECT user_id, id FROM games JOIN seats ON game_id = id WHERE ended_at IS NULL AND user_id
UNION SELECT user_id, id FROM games JOIN moves ON game_id = id WHERE ended_at IS NULL AND user_id;
CREATE TRIGGER seat_taken AFTER INSERT ON seats WHEN new.user_id BEGIN
    INSERT OR IGNORE INTO playing (user_id, game_id)
    SELECT new.user_id, id FROM games WHERE id = new.game_id AND ended_at IS NULL;
END;
CREATE TRIGGER move_made AFTER INSERT ON moves WHEN new.user_id BEGIN
    INSERT OR IGNORE INTO playing (user_id, game_id)
    SELECT new.user_id, id FROM games WHERE id = new.game_id AND ended_at IS NULL;
END;
CREATE TRIGGER seat_left AFTER DELETE ON seats BEGIN
    DELETE FROM playing WHERE user_id = old.user_id AND game_id = old.game_id;
END;
CREATE TRIGGER game_ended AFTER UPDATE OF ended_at ON games BEGIN
    DELETE FROM playing WHERE game_id = new.id;
END;

-- A daily word's mode always names its language: words-en.
UPDATE daily_secrets SET mode = 'words-' || iif(mode = 'words', 'en', substr(mode, 7))
WHERE mode GLOB 'words*';
UPDATE daily_marks SET mode = 'words-' || iif(mode = 'words', 'en', substr(mode, 7))
WHERE mode GLOB 'words*';

ALTER TABLE daily_attempts RENAME TO old_attempts;
CREATE TABLE daily_attempts (
    user_id     INTEGER NOT NULL,
    day         TEXT    NOT NULL,
    mode        TEXT    NOT NULL,
    -- What its kind of puzzle keeps. Null until the first step.
    progress    TEXT CHECK (progress IS NULL OR json_valid(progress)),
    -- These three are set by a solve. It is counted in guesses or in tries, as its kind says.
    solved_in   INTEGER,
    guesses     INTEGER,
    points      INTEGER,
    -- When it was last opened or played. Null once `/guess` has been said to mean the channel.
    touched_at  REAL,
    -- The day on which it was shown its answer: on giving up, or on having been missed.
    revealed_on TEXT,
    -- The solved day whose streak it carries on, where a change of zone skipped the days between.
    follows     TEXT,
    PRIMARY KEY (user_id, day, mode)
) WITHOUT ROWID;
INSERT INTO daily_attempts
    (user_id, day, mode, progress, solved_in, guesses, points, touched_at, revealed_on, follows)
SELECT user_id, day,
    iif(mode GLOB 'words*', 'words-' || iif(mode = 'words', 'en', substr(mode, 7)), mode),
    CASE WHEN guesses = '' THEN NULL WHEN mode = 'checkers' THEN guesses
        ELSE '["' || replace(guesses, ' ', '","') || '"]' END,
    solved_in,
    iif(mode = 'checkers', NULL, solved_in),
    5 + max(0, 10 - iif(mode = 'checkers', 3 + 2 * solved_in, solved_in)),
    touched_at, revealed_on, follows
FROM old_attempts;
DROP TABLE old_attempts;

-- How many of the dailies solved were counted in guesses.
ALTER TABLE daily_records RENAME COLUMN checkers TO guessed;
UPDATE daily_records SET guessed = solved - guessed;

-- How many results have come in since a post was last drawn.
ALTER TABLE daily_posts ADD COLUMN unshown INTEGER NOT NULL DEFAULT 0;
UPDATE daily_posts SET unshown = 1 WHERE refresh_at IS NOT NULL OR message_id IS NOT NULL;
DROP INDEX daily_posts_by_refresh;
ALTER TABLE daily_posts DROP COLUMN refresh_at;
CREATE INDEX daily_posts_to_redraw ON daily_posts (guild_id) WHERE unshown;

CREATE INDEX preferences_with_reminder ON preferences (user_id)
WHERE json_extract(settings, '$.reminder');

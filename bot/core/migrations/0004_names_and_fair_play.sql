-- People's names, what a game did to their ratings, and the notifications that call them to it.

-- A mention that does not notify can read "@unknown-user", so messages spell names out.
CREATE TABLE names (
    user_id  INTEGER NOT NULL,
    -- 0 outside any server.
    guild_id INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX names_by_guild ON names (guild_id);

-- Who took a hint or took a move back.
CREATE TABLE help_taken (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX help_taken_by_user ON help_taken (user_id);

-- The rating after the game and its change, or else why the game left it alone.
ALTER TABLE seats ADD COLUMN rating REAL;
ALTER TABLE seats ADD COLUMN rating_change REAL;
ALTER TABLE seats ADD COLUMN unrated TEXT;

-- When to tell the awaited person that it is their turn. Null once that is done, or needless.
ALTER TABLE games ADD COLUMN notify_at REAL;
-- The message that told them.
ALTER TABLE games ADD COLUMN notification_id INTEGER;
-- Whether the bot could post in the channel by itself, when the game was last shown.
ALTER TABLE games ADD COLUMN may_post INTEGER NOT NULL DEFAULT TRUE;
DROP INDEX games_by_alarm;
CREATE INDEX games_by_alarm ON games (coalesce(notify_at, remind_at, deadline))
    WHERE ended_at IS NULL;

-- When it was last opened or guessed at. Null once `/guess` has been said to mean the channel.
ALTER TABLE daily_attempts ADD COLUMN touched_at REAL;
UPDATE daily_attempts SET touched_at = 0 WHERE solved_in IS NULL;

CREATE TABLE solitaires (
    user_id      INTEGER PRIMARY KEY,
    played       INTEGER NOT NULL,
    crossed      INTEGER NOT NULL,
    -- Of the crossings made without help.
    fewest_moves INTEGER
);
INSERT INTO solitaires
SELECT started_by, count(*), sum(ending = 'won'), min(iif(ending = 'won' AND NOT helped, made, NULL))
FROM (
    SELECT *, (SELECT count(*) FROM moves WHERE game_id = id) AS made FROM games
    WHERE kind = 'checkers' AND ending IN ('won', 'stalled', 'resigned', 'timed out') AND started_by
        AND (SELECT count(*) FROM seats WHERE game_id = id) = 1
)
WHERE made >= 3 GROUP BY started_by;

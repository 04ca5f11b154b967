-- Games between people: invitations, duels, deadlines; and solves of a secret kept in the head.

-- Which of a channel's two places the game takes up. An invitation takes up neither.
ALTER TABLE games ADD COLUMN slot TEXT;
ALTER TABLE games ADD COLUMN deadline REAL NOT NULL DEFAULT 0;
-- Null where there is no reminder, or it has been sent.
ALTER TABLE games ADD COLUMN remind_at REAL;
-- Someone took a hint or took a move back.
ALTER TABLE games ADD COLUMN helped INTEGER NOT NULL DEFAULT FALSE;
-- The bot played a move below its level.
ALTER TABLE games ADD COLUMN weakened INTEGER NOT NULL DEFAULT FALSE;
-- The bot is not a member where this is played, so it can only answer.
ALTER TABLE games ADD COLUMN answers_only INTEGER NOT NULL DEFAULT FALSE;

UPDATE games SET slot = kind, deadline = active_at + 24 * 60 * 60;
UPDATE games SET settings = json_set(
    json_remove(settings, '$.as_text'),
    '$.text_readers', json(iif(json_extract(settings, '$.as_text'), '[1]', '[]')),
    '$.level', (SELECT max(level) FROM seats WHERE game_id = games.id)
) WHERE kind = 'checkers';

DROP INDEX games_running;
DROP INDEX games_by_channel;
CREATE UNIQUE INDEX games_running ON games (channel_id, slot) WHERE ended_at IS NULL;
CREATE INDEX games_by_channel ON games (channel_id, slot);
CREATE INDEX games_by_starter ON games (started_by, ended_at);
CREATE INDEX games_by_alarm ON games (coalesce(remind_at, deadline)) WHERE ended_at IS NULL;

-- One row: when the bot was last known to be up.
CREATE TABLE uptime (alive_at REAL);
INSERT INTO uptime SELECT max(active_at) FROM games;

CREATE TABLE riddles (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    progress   TEXT    NOT NULL CHECK (json_valid(progress)),
    revision   INTEGER NOT NULL DEFAULT 0,
    active_at  REAL    NOT NULL,
    UNIQUE (user_id, channel_id)
);

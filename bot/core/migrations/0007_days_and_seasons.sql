-- Days that end at a person's own midnight, the daily post, and boards for a day and a month.

-- When the streak lapses, in the zone of the last solve, and when to see about a reminder.
ALTER TABLE daily_records ADD COLUMN lapses_at REAL NOT NULL DEFAULT 0;
ALTER TABLE daily_records ADD COLUMN remind_at REAL;
UPDATE daily_records SET lapses_at = strftime('%s', last_day, '+2 days'),
    remind_at = strftime('%s', last_day, '+45 hours');
CREATE INDEX daily_records_by_reminder ON daily_records (remind_at) WHERE remind_at IS NOT NULL;

-- The solved day whose streak this one carries on, where a change of zone skipped the days between.
ALTER TABLE daily_attempts ADD COLUMN follows TEXT;

-- A month is written 2026-12.
CREATE TABLE daily_points (
    user_id INTEGER NOT NULL,
    month   TEXT    NOT NULL,
    points  INTEGER NOT NULL,
    days    INTEGER NOT NULL,
    PRIMARY KEY (user_id, month)
) WITHOUT ROWID;
INSERT INTO daily_points
SELECT user_id, substr(day, 1, 7), sum(5 + max(0, 10 - best)), count(*)
FROM (SELECT user_id, day, min(solved_in) AS best FROM daily_attempts WHERE solved_in GROUP BY 1, 2)
GROUP BY 1, 2;

CREATE TABLE wins (
    guild_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    -- A day or a month in the server's zone, or "all".
    period   TEXT    NOT NULL,
    user_id  INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    PRIMARY KEY (guild_id, kind, period, user_id)
) WITHOUT ROWID;
CREATE INDEX wins_by_user ON wins (user_id);
INSERT INTO wins
SELECT guild_id, kind, strftime(pattern, ended_at, 'unixepoch'), winner, count(*)
FROM (
    SELECT guild_id, kind, ended_at, iif(
        kind = 'bulls',
        (SELECT user_id FROM moves WHERE game_id = id AND ending = 'won' ORDER BY number DESC LIMIT 1),
        (SELECT iif(count(*) > 1 AND sum(rank = 1) = 1, max(iif(rank = 1, user_id, NULL)), NULL)
            FROM seats WHERE game_id = id)
    ) AS winner
    FROM games WHERE guild_id AND ended_at AND NOT answers_only AND NOT helped
), (SELECT '%Y-%m-%d' AS pattern UNION SELECT '%Y-%m' UNION SELECT 'all')
WHERE winner GROUP BY 1, 2, 3, 4;

-- The days on which a member solved a daily, which make the server's streak.
CREATE TABLE solved_days (
    guild_id INTEGER NOT NULL,
    day      TEXT    NOT NULL,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;
INSERT INTO solved_days
SELECT DISTINCT guild_id, day FROM members JOIN daily_attempts USING (user_id) WHERE solved_in;

INSERT OR IGNORE INTO members SELECT guild_id, user_id FROM wins WHERE period = 'all';

-- A row for each server that has asked for the daily post.
CREATE TABLE daily_posts (
    guild_id    INTEGER PRIMARY KEY,
    -- Null while it is off.
    due_at      REAL,
    -- The day whose post is on its way, and so may or may not have arrived.
    sending     TEXT,
    -- The latest post.
    day         TEXT,
    channel_id  INTEGER,
    message_id  INTEGER,
    posted_at   REAL,
    opens_month INTEGER NOT NULL DEFAULT FALSE,
    -- Set while its table is out of date: when to try again.
    refresh_at  REAL,
    -- Posts since anyone last played.
    unanswered  INTEGER NOT NULL DEFAULT 0,
    trouble     TEXT
);
CREATE INDEX daily_posts_by_due ON daily_posts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX daily_posts_by_refresh ON daily_posts (refresh_at) WHERE refresh_at IS NOT NULL;

ALTER TABLE servers ADD COLUMN greeted INTEGER NOT NULL DEFAULT FALSE;
UPDATE servers SET greeted = TRUE;

-- One day for each person, streaks that can outlast a missed day, practice, and lucky solves.

CREATE TABLE daily_homes (
    user_id   INTEGER PRIMARY KEY,
    -- The server where they play the daily, whose zone is theirs unless they have their own.
    guild_id  INTEGER,
    -- The days on which they have played in other servers, since they last did in that one.
    days_away TEXT NOT NULL DEFAULT '[]' CHECK (json_valid(days_away)),
    -- Their date when they last played. It never goes back from there.
    last_day  TEXT
);
CREATE INDEX daily_homes_by_guild ON daily_homes (guild_id);

-- Nothing says where anyone has played, so it is taken to be a server with the post, or a zone.
-- Without a zone of their own, a DM may have pushed their date ahead, so that date is not kept.
INSERT INTO daily_homes (user_id, guild_id, last_day)
SELECT user_id,
    (SELECT guild_id FROM members LEFT JOIN servers USING (guild_id)
        WHERE members.user_id = daily_attempts.user_id
        ORDER BY left_at IS NOT NULL, json_extract(settings, '$.daily_channel') IS NULL,
            json_extract(settings, '$.timezone') IS NULL, guild_id),
    iif(json_extract(preferences.settings, '$.timezone') IS NULL, NULL, max(day))
FROM daily_attempts LEFT JOIN preferences USING (user_id) GROUP BY user_id;

-- The times when people could not reach the bot.
CREATE TABLE outages (
    started_at REAL NOT NULL,
    ended_at   REAL NOT NULL
);
CREATE INDEX outages_by_end ON outages (ended_at);

-- The free misses that are saved. Then, of the gap before the last solve: how many it used, or
-- else the length of the streak that it ended.
ALTER TABLE daily_records ADD COLUMN free_misses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_records ADD COLUMN misses_used INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_records ADD COLUMN ended_streak INTEGER NOT NULL DEFAULT 0;
-- The unsolved days that outages excused. Another zone would put the same outages on other days.
ALTER TABLE daily_records ADD COLUMN days_excused TEXT NOT NULL DEFAULT '[]';

-- Count every streak again with free misses, as the next solve would.
CREATE TEMP TABLE streak_days AS
SELECT user_id, row_number() OVER theirs AS number,
    iif(max(follows < day), 0, julianday(day) - julianday(lag(day) OVER theirs) - 1) AS missed
FROM daily_attempts WHERE solved_in GROUP BY user_id, day
WINDOW theirs AS (PARTITION BY user_id ORDER BY day);
CREATE INDEX temp.streak_days_in_order ON streak_days (user_id, number);

WITH RECURSIVE counted (user_id, number, length, saved, used, ended) AS (
    SELECT user_id, 1, 1, 0, 0, 0 FROM streak_days WHERE number = 1
    UNION ALL
    SELECT counted.user_id, next.number,
        iif(missed > saved, 1, length + 1),
        iif(missed > saved, 0, min(2, saved - missed + ((length + 1) % 7 = 0))),
        iif(missed > saved, 0, missed),
        iif(missed > saved, length, 0)
    FROM counted JOIN streak_days AS next
        ON next.user_id = counted.user_id AND next.number = counted.number + 1
), latest AS (
    SELECT *, max(length) OVER theirs AS best, max(number) OVER theirs AS days FROM counted
    WINDOW theirs AS (PARTITION BY user_id)
)
UPDATE daily_records
SET streak = length, best_streak = best, free_misses = saved, misses_used = used, ended_streak = ended
FROM latest WHERE latest.user_id = daily_records.user_id AND number = days;
DROP TABLE temp.streak_days;

-- The streak that its day's solve made, and the last channel that it was shared in.
ALTER TABLE daily_attempts ADD COLUMN streak INTEGER;
ALTER TABLE daily_attempts ADD COLUMN shared_in INTEGER;
UPDATE daily_attempts SET streak = daily_records.streak FROM daily_records
WHERE daily_records.user_id = daily_attempts.user_id AND day = last_day AND solved_in;

-- Past days' puzzles, played again. The columns mean what they do in `daily_attempts`.
-- A secret that is drawn only for practice has a negative `cycle`, and so uses up none.
CREATE TABLE daily_practice (
    user_id     INTEGER NOT NULL,
    day         TEXT    NOT NULL,
    mode        TEXT    NOT NULL,
    progress    TEXT CHECK (progress IS NULL OR json_valid(progress)),
    solved_in   INTEGER,
    touched_at  REAL,
    revealed_on TEXT,
    PRIMARY KEY (user_id, day, mode)
) WITHOUT ROWID;

-- A solve at the first guess is in no mean of guesses, and earns no bonus. `solved_in` still says 1.
UPDATE daily_records SET guessed = guessed - lucky, guesses = guesses - lucky
FROM (SELECT user_id, count(*) AS lucky FROM daily_attempts WHERE guesses = 1 GROUP BY 1) AS theirs
WHERE theirs.user_id = daily_records.user_id;
UPDATE daily_attempts SET guesses = NULL, points = 5 WHERE guesses = 1;
REPLACE INTO daily_points (user_id, month, points, days)
SELECT user_id, substr(day, 1, 7), sum(best), count(*)
FROM (SELECT user_id, day, max(points) AS best FROM daily_attempts WHERE solved_in GROUP BY 1, 2)
GROUP BY 1, 2;

-- A server's post shows its members' results, so it is outdated when one of those comes or goes.
CREATE TRIGGER member_added AFTER INSERT ON members BEGIN
    UPDATE daily_posts SET unshown = unshown + 1 WHERE guild_id = new.guild_id AND EXISTS (
        SELECT 1 FROM daily_attempts WHERE user_id = new.user_id
            AND daily_attempts.day >= date(daily_posts.day, '-1 day'));
END;
CREATE TRIGGER member_removed AFTER DELETE ON members BEGIN
    UPDATE daily_posts SET unshown = unshown + 1 WHERE guild_id = old.guild_id AND day IS NOT NULL;
END;

UPDATE daily_posts SET unshown = unshown + 1 WHERE message_id IS NOT NULL;

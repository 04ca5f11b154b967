-- What each person's DM with the bot is about: the last card of each sort that it showed there.
CREATE TABLE dm_topics (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL,
    sort       TEXT    NOT NULL,
    -- Packed as a button's meaning is.
    about      TEXT    NOT NULL,
    channel_id INTEGER NOT NULL,
    -- The card, while it is live and no game is seeing to it.
    message_id INTEGER,
    UNIQUE (user_id, sort)
);

REPLACE INTO dm_topics (user_id, sort, about, channel_id)
SELECT user_id, sort, sort || fields, channel_id FROM (
    SELECT started_by AS user_id, 'about-' || slot AS sort, channel_id, active_at,
        ':' || id || iif(slot = 'checkers', ':-1', '') AS fields
    FROM games WHERE ended_at IS NULL AND guild_id IS NULL AND NOT user_installed AND slot NOTNULL
    UNION ALL
    SELECT user_id, 'about-head-solve', channel_id, active_at, '' FROM head_solves
) ORDER BY active_at;

-- What outlasts a game: servers' settings, people's results, and the daily puzzle.
-- Key columns come first: otherwise SQLite 3.40 reports a sound WITHOUT ROWID table as damaged.

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    rules    TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(rules)),
    -- When the bot was removed, if it has been.
    left_at  REAL
);
INSERT INTO servers (guild_id) SELECT DISTINCT guild_id FROM games WHERE guild_id IS NOT NULL;
CREATE INDEX servers_left ON servers (left_at) WHERE left_at IS NOT NULL;

-- Who has played in a server, and so stands on its leaderboards.
CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- Running totals, so that stats take no longer as the games pile up.
CREATE TABLE tallies (
    user_id     INTEGER NOT NULL,
    -- A kind of game, or "checkers:" and a level.
    name        TEXT    NOT NULL,
    played      INTEGER NOT NULL,
    won         INTEGER NOT NULL,
    drawn       INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (user_id, name)
) WITHOUT ROWID;

CREATE TABLE guess_counts (
    user_id INTEGER NOT NULL,
    guesses INTEGER NOT NULL,
    games   INTEGER NOT NULL,
    PRIMARY KEY (user_id, guesses)
) WITHOUT ROWID;

CREATE TABLE ratings (
    user_id INTEGER NOT NULL,
    kind    TEXT    NOT NULL,
    mu      REAL    NOT NULL,
    sigma   REAL    NOT NULL,
    games   INTEGER NOT NULL,
    PRIMARY KEY (user_id, kind)
) WITHOUT ROWID;

-- A day is its date in UTC, written 2026-12-25.
CREATE TABLE daily_secrets (
    mode   TEXT    NOT NULL,
    day    TEXT    NOT NULL,
    secret TEXT    NOT NULL,
    -- Counts the times that the list of secrets has been used up.
    cycle  INTEGER NOT NULL,
    PRIMARY KEY (mode, day),
    UNIQUE (mode, cycle, secret)
) WITHOUT ROWID;

CREATE TABLE daily_attempts (
    user_id   INTEGER NOT NULL,
    day       TEXT    NOT NULL,
    mode      TEXT    NOT NULL,
    -- With spaces between them.
    guesses   TEXT    NOT NULL,
    solved_in INTEGER,
    PRIMARY KEY (user_id, day, mode)
) WITHOUT ROWID;

CREATE TABLE daily_records (
    user_id     INTEGER PRIMARY KEY,
    solved      INTEGER NOT NULL,
    guesses     INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    last_day    TEXT    NOT NULL
);

-- Keyed hashes that keep someone who was forgotten today from a second attempt.
CREATE TABLE daily_marks (
    day  TEXT NOT NULL,
    mode TEXT NOT NULL,
    hash BLOB NOT NULL,
    key  BLOB NOT NULL,
    PRIMARY KEY (day, mode, hash)
) WITHOUT ROWID;

-- For exporting and forgetting a person, and for forgetting a server.
CREATE INDEX seats_by_user ON seats (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX moves_by_user ON moves (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX games_by_guild ON games (guild_id) WHERE guild_id IS NOT NULL;

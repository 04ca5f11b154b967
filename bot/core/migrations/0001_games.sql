-- A game is its settings, its seats and its moves. Times are seconds since 1970, UTC.

CREATE TABLE games (
    -- Buttons outlive their games, so an id is never used twice.
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    kind           TEXT    NOT NULL,
    channel_id     INTEGER NOT NULL,
    guild_id       INTEGER,
    started_by     INTEGER NOT NULL,
    settings       TEXT    NOT NULL CHECK (json_valid(settings)),
    started_at     REAL    NOT NULL,
    active_at      REAL    NOT NULL,
    ended_at       REAL,
    ending         TEXT,
    -- Counts the changes to the game. A button carries the revision that it was drawn for.
    revision       INTEGER NOT NULL DEFAULT 0,
    -- The message that stands for the game, and the revision that it has caught up with.
    message_id     INTEGER,
    shown_revision INTEGER NOT NULL DEFAULT -1,
    CHECK ((ended_at IS NULL) = (ending IS NULL))
);

CREATE UNIQUE INDEX games_running ON games (channel_id, kind) WHERE ended_at IS NULL;
CREATE INDEX games_by_channel ON games (channel_id, kind);
CREATE INDEX games_behind ON games (kind) WHERE shown_revision < revision;

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    user_id INTEGER,
    -- Set where the bot plays the seat.
    level   TEXT,
    rank    INTEGER,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    -- Null for the bot's moves.
    user_id INTEGER,
    text    TEXT    NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- Tournaments, moderation, and whose each guess in a race is.

-- A tournament is a row of `games`. These two tables lead to it.
CREATE TABLE tournament_steps (
    tournament_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- When the bot next has something to do for it.
    due_at        REAL NOT NULL
);
CREATE INDEX tournament_steps_by_due ON tournament_steps (due_at);

CREATE TABLE tournament_games (
    game_id       INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    tournament_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
);
CREATE INDEX tournament_games_by_tournament ON tournament_games (tournament_id);

CREATE TABLE bars (
    guild_id INTEGER NOT NULL,
    -- Of the server's id and the person's. It is all that is left once they are forgotten.
    hash     TEXT    NOT NULL,
    user_id  INTEGER,
    PRIMARY KEY (guild_id, hash)
) WITHOUT ROWID;

-- People whom a moderator keeps out of `members`, and so off a server's leaderboards.
CREATE TABLE struck (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- Set in a race, where it still tells two people apart after both are forgotten.
ALTER TABLE moves ADD COLUMN seat INTEGER;
UPDATE moves
SET seat = (SELECT min(number) FROM seats WHERE game_id = moves.game_id AND user_id = moves.user_id)
WHERE game_id IN (SELECT id FROM games WHERE kind = 'race');

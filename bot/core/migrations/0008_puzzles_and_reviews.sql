-- Checkers puzzles, and reviews that can be stepped through.

-- A row for each puzzle that a person has been given.
CREATE TABLE puzzle_attempts (
    user_id  INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    given_at REAL    NOT NULL,
    progress TEXT    NOT NULL CHECK (json_valid(progress)),
    PRIMARY KEY (user_id, number)
) WITHOUT ROWID;

CREATE TABLE puzzle_records (
    user_id     INTEGER PRIMARY KEY,
    solved      INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL
);

-- The engine's verdict on each move of a finished game.
CREATE TABLE reviews (
    game_id    INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    judgements TEXT NOT NULL CHECK (json_valid(judgements))
);

-- How many of the dailies solved were checkers puzzles.
ALTER TABLE daily_records ADD COLUMN checkers INTEGER NOT NULL DEFAULT 0;

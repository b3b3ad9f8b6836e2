-- One person's go at a puzzle, as it stands. A streak is worked out from these and from
-- puzzle_streaks, which holds what was earned before this table and is no longer written.
CREATE TABLE puzzle_attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    day TEXT,  -- Of a daily puzzle.
    difficulty TEXT,  -- Of a fresh one. One from the player's own game has neither.
    moves TEXT NOT NULL,
    win_in INTEGER NOT NULL,  -- 0 asks for the move that saves the game.
    started_at REAL NOT NULL,
    wrong INTEGER NOT NULL DEFAULT 0,
    last_column INTEGER,
    last_result INTEGER,  -- If that column was wrong: 1 a slow win, 0 a draw, -1 a loss.
    seconds INTEGER,  -- NULL until it is solved.
    shared_in INTEGER,  -- A channel.
    UNIQUE (user_id, day)
);

CREATE TABLE puzzle_ratings (user_id INTEGER PRIMARY KEY, rating INTEGER NOT NULL);

CREATE TABLE puzzle_solvers (
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    day TEXT NOT NULL,
    attempt_id INTEGER NOT NULL REFERENCES puzzle_attempts (id) ON DELETE CASCADE,
    PRIMARY KEY (guild_id, day, attempt_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_solvers_by_attempt ON puzzle_solvers (attempt_id);

CREATE TABLE puzzle_posts (
    guild_id INTEGER PRIMARY KEY REFERENCES guilds (id) ON DELETE CASCADE,
    channel_id INTEGER,  -- NULL: turned off.
    locale TEXT NOT NULL,  -- Discord's for the server.
    last_day TEXT NOT NULL DEFAULT ''
);

-- Games that one of their own players has reviewed.
CREATE TABLE reviews (
    user_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    accuracy REAL NOT NULL,
    PRIMARY KEY (user_id, match_id)
) WITHOUT ROWID;
CREATE INDEX reviews_by_match ON reviews (match_id);

-- Lessons that wait to be set as puzzles.
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    moves TEXT NOT NULL,
    win_in INTEGER NOT NULL,
    FOREIGN KEY (user_id, match_id) REFERENCES reviews ON DELETE CASCADE
);
CREATE INDEX lessons_by_review ON lessons (user_id, match_id);

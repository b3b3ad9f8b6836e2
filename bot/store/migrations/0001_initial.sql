-- Times are Unix seconds. guild_id 0 stands for direct messages.

PRAGMA application_id = 0x466F7572;  -- "Four": tells this file from another program's.

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    epoch INTEGER NOT NULL DEFAULT 0,  -- A leaderboard reset starts the next one.
    defaults TEXT NOT NULL DEFAULT '{}',
    channels TEXT NOT NULL DEFAULT '[]',
    left_at REAL
);

CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id);

CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    body TEXT NOT NULL
);

CREATE TABLE series (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    best_of INTEGER NOT NULL,
    ended_at REAL,
    winning_seat INTEGER
);
CREATE INDEX series_by_guild ON series (guild_id);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,  -- The channel that holds the thread, if it is one.
    series_id INTEGER REFERENCES series (id),
    kind TEXT NOT NULL,
    format INTEGER NOT NULL,
    setup TEXT NOT NULL,  -- Settings and shuffled decks. Never changes.
    moves TEXT NOT NULL,
    state TEXT NOT NULL,
    delivery TEXT NOT NULL,  -- What its channel was last sent.
    live INTEGER NOT NULL,
    unsettled INTEGER NOT NULL,  -- Live, or its final board is still to be sent.
    rated INTEGER NOT NULL,
    hinted INTEGER NOT NULL,
    ending TEXT,
    started_at REAL NOT NULL,
    ended_at REAL
);
CREATE UNIQUE INDEX one_live_match_a_channel ON matches (channel_id) WHERE live;
CREATE INDEX unsettled_matches ON matches (id) WHERE unsettled;
CREATE INDEX matches_by_guild ON matches (guild_id);
CREATE INDEX matches_by_series ON matches (series_id) WHERE series_id IS NOT NULL;

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,  -- NULL for a computer, and for a player who deleted their data.
    name TEXT NOT NULL,
    level TEXT,
    live INTEGER NOT NULL DEFAULT 1,
    ended_at REAL,
    place INTEGER,
    ladder_id INTEGER,  -- The all-time ladder that it counted on.
    rating_before INTEGER,
    rating_after INTEGER,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id, guild_id, ended_at, match_id);
CREATE INDEX live_seats ON seats (user_id) WHERE live;

-- One leaderboard. Its period is 'all', a month (2026-01) or an ISO week (2026-W01).
CREATE TABLE ladders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    epoch INTEGER NOT NULL,
    period TEXT NOT NULL,
    UNIQUE (guild_id, kind, epoch, period)
);

CREATE TABLE standings (
    ladder_id INTEGER NOT NULL REFERENCES ladders (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    merit INTEGER NOT NULL,  -- What the ladder is ordered by, highest first.
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (ladder_id, user_id)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (ladder_id, merit DESC, user_id);
CREATE INDEX standings_by_user ON standings (user_id);

-- How many players share each merit, so that a place is found without counting players.
CREATE TABLE merits (
    ladder_id INTEGER NOT NULL REFERENCES ladders (id) ON DELETE CASCADE,
    merit INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (ladder_id, merit)
) WITHOUT ROWID;
CREATE TRIGGER standing_added AFTER INSERT ON standings BEGIN
    INSERT INTO merits VALUES (NEW.ladder_id, NEW.merit, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER standing_moved AFTER UPDATE OF merit ON standings BEGIN
    INSERT INTO merits VALUES (NEW.ladder_id, NEW.merit, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
    UPDATE merits SET players = players - 1 WHERE ladder_id = OLD.ladder_id AND merit = OLD.merit;
    DELETE FROM merits WHERE ladder_id = OLD.ladder_id AND merit = OLD.merit AND players = 0;
END;
CREATE TRIGGER standing_removed AFTER DELETE ON standings BEGIN
    UPDATE merits SET players = players - 1 WHERE ladder_id = OLD.ladder_id AND merit = OLD.merit;
    DELETE FROM merits WHERE ladder_id = OLD.ladder_id AND merit = OLD.merit AND players = 0;
END;

-- Ratings and rivals belong to all-time ladders.
CREATE TABLE ratings (
    ladder_id INTEGER NOT NULL REFERENCES ladders (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    mean REAL NOT NULL,
    uncertainty REAL NOT NULL,
    established INTEGER NOT NULL,
    games INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    series_won INTEGER NOT NULL DEFAULT 0,
    first_wins INTEGER NOT NULL,
    first_losses INTEGER NOT NULL,
    first_draws INTEGER NOT NULL,
    PRIMARY KEY (ladder_id, user_id)
) WITHOUT ROWID;
CREATE INDEX ratings_by_user ON ratings (user_id);

CREATE TABLE rivals (
    ladder_id INTEGER NOT NULL REFERENCES ladders (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    rival_id INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (ladder_id, user_id, rival_id)
) WITHOUT ROWID;
CREATE INDEX rivals_by_rival ON rivals (rival_id);

-- A day's rated games, by a digest of the pair, so the limit outlasts a deletion of their data.
CREATE TABLE pairings (
    match_id INTEGER NOT NULL,
    pair BLOB NOT NULL,
    at REAL NOT NULL,
    games INTEGER NOT NULL,  -- 1 once it is over. Until then, all that its series may still play.
    PRIMARY KEY (match_id, pair)
) WITHOUT ROWID;
CREATE INDEX pairings_by_pair ON pairings (pair, at);
CREATE INDEX pairings_by_time ON pairings (at);

-- The rest belongs to a user and not to a server.

CREATE TABLE opt_outs (
    user_id INTEGER NOT NULL,
    topic TEXT NOT NULL,
    PRIMARY KEY (user_id, topic)
) WITHOUT ROWID;

CREATE TABLE levels_beaten (
    user_id INTEGER NOT NULL,
    level TEXT NOT NULL,
    hinted INTEGER NOT NULL,  -- 0 once it was beaten without a hint.
    PRIMARY KEY (user_id, level)
) WITHOUT ROWID;

CREATE TABLE puzzle_streaks (
    user_id INTEGER PRIMARY KEY,
    last_day TEXT NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL
);

CREATE TABLE daily_puzzles (
    day TEXT PRIMARY KEY,
    moves TEXT NOT NULL,
    win_in INTEGER NOT NULL
) WITHOUT ROWID;

-- Deletions that wait for a live game, perhaps another process's, to let its player go.
CREATE TABLE erasures (user_id INTEGER PRIMARY KEY);

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,  -- Empty if the organiser gave none.
    format INTEGER NOT NULL,  -- Of the JSON columns.
    terms TEXT NOT NULL,  -- Its place, and the settings of its games. Never changes.
    state TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 1,
    delivery TEXT NOT NULL DEFAULT '{}',  -- Its card and threads.
    unsettled INTEGER NOT NULL DEFAULT 1,  -- Not over, or its end is still to be shown.
    ended_at REAL
);
CREATE UNIQUE INDEX one_tournament_a_channel ON tournaments (channel_id) WHERE ended_at IS NULL;
CREATE INDEX unsettled_tournaments ON tournaments (id) WHERE unsettled;
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, ended_at);

-- Everyone whom a tournament's state names: its players, its organiser and its moderators.
CREATE TABLE tournament_people (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    won INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, user_id)
) WITHOUT ROWID;
CREATE INDEX tournament_people_by_user ON tournament_people (user_id);

-- Written with a pairing's first game, so that no crash can start it twice or lose its result.
CREATE TABLE bouts (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    round INTEGER NOT NULL,
    table_number INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    PRIMARY KEY (tournament_id, round, table_number, attempt)
) WITHOUT ROWID;
CREATE INDEX bouts_by_match ON bouts (match_id);

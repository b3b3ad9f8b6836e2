-- A season's ratings are on ladders of their own, whose period is such as 'season-3'.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    starts_at REAL NOT NULL,
    ends_at REAL NOT NULL,
    running INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_running_season ON seasons (guild_id) WHERE running;
CREATE INDEX seasons_by_end ON seasons (ends_at) WHERE running;

CREATE TABLE season_plans (
    guild_id INTEGER PRIMARY KEY REFERENCES guilds (id) ON DELETE CASCADE,
    length TEXT,  -- NULL: no season follows the running one.
    channel_id INTEGER
);

-- A closed season has a result for each game that was played in it.
CREATE TABLE season_results (
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    players INTEGER NOT NULL,
    announced INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, kind, number)
) WITHOUT ROWID;
CREATE INDEX unannounced_results ON season_results (guild_id) WHERE NOT announced;

-- Fixed when the season closes, so that a deletion moves nobody up.
CREATE TABLE podiums (
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    place INTEGER NOT NULL,
    user_id INTEGER,  -- NULL, like the rating, for a player who deleted their data.
    rating INTEGER
);
CREATE INDEX podiums_by_season ON podiums (guild_id, kind, number);
CREATE INDEX podiums_by_user ON podiums (user_id);

CREATE TABLE champion_roles (
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    role_id INTEGER NOT NULL,
    setback TEXT,  -- What went wrong when it was last moved.
    PRIMARY KEY (guild_id, kind)
) WITHOUT ROWID;

-- Discord does not tell a bot without the members intent who has a role.
CREATE TABLE role_holders (
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    errand TEXT,  -- What is still to be done on Discord.
    PRIMARY KEY (guild_id, role_id, user_id)
) WITHOUT ROWID;
CREATE INDEX role_holders_by_user ON role_holders (user_id);
CREATE INDEX role_errands ON role_holders (guild_id) WHERE errand IS NOT NULL;

-- Opponents who deleted their data still count towards an established rating.
ALTER TABLE ratings ADD COLUMN deleted_rivals INTEGER NOT NULL DEFAULT 0;

-- The last five results as W, L and D, the latest last.
ALTER TABLE ratings ADD COLUMN form TEXT NOT NULL DEFAULT '';
UPDATE ratings SET form = ifnull((
    SELECT group_concat(result, '') FROM (
        SELECT result FROM (
            SELECT ended_at, match_id, CASE
                WHEN place > 1 THEN 'L'
                WHEN EXISTS (SELECT 1 FROM seats WHERE match_id = own.match_id AND place > 1)
                THEN 'W' ELSE 'D' END result
            FROM seats own
            WHERE user_id = ratings.user_id AND ladder_id = ratings.ladder_id
                AND guild_id = (SELECT guild_id FROM ladders WHERE id = ratings.ladder_id)
            ORDER BY ended_at DESC, match_id DESC LIMIT 5)
        ORDER BY ended_at, match_id)), '');

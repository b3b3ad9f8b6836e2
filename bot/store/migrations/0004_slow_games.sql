ALTER TABLE guilds ADD COLUMN language TEXT;  -- NULL follows Discord's locale for the server.
ALTER TABLE guilds ADD COLUMN reactions INTEGER NOT NULL DEFAULT 1;
ALTER TABLE guilds ADD COLUMN always_threads INTEGER NOT NULL DEFAULT 0;

-- Outages up to this time have been given back to the turn's clock. NULL: up to the turn's start.
ALTER TABLE matches ADD COLUMN credited_to REAL;

-- Slow matches that need nothing until a player moves or `wakes_at` comes. They are live but not
-- `unsettled`, so start-up reads only these rows of them.
CREATE TABLE waiting (
    match_id INTEGER PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,
    out_of_reach INTEGER NOT NULL,
    wakes_at REAL NOT NULL
);

-- When each shard was last known to be connected. After a crash, its outage began then.
CREATE TABLE heartbeats (shard INTEGER PRIMARY KEY, at REAL NOT NULL);

-- Times when the bot could not hear a shard or, if `guild_id` is set, that one server.
CREATE TABLE outages (
    since REAL NOT NULL,
    until REAL NOT NULL,
    shard INTEGER NOT NULL,
    shard_count INTEGER NOT NULL,
    guild_id INTEGER,
    UNIQUE (guild_id, since)  -- One that is under way is written again each minute.
);

-- Those who asked to be called to their slow games by DM.
CREATE TABLE dm_reminders (
    user_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    language TEXT NOT NULL
);

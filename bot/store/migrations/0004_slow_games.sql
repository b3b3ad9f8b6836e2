ALTER TABLE guilds ADD COLUMN language TEXT;  -- NULL follows Discord's locale for the server.
ALTER TABLE guilds ADD COLUMN reactions INTEGER NOT NULL DEFAULT 1;
ALTER TABLE guilds ADD COLUMN always_threads INTEGER NOT NULL DEFAULT 0;

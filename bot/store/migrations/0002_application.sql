-- The Discord application whose bot keeps this database. Empty until its first login.
CREATE TABLE application (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    id INTEGER NOT NULL,
    commands TEXT NOT NULL DEFAULT '[]'  -- Those that this bot registered, as [type, name].
);

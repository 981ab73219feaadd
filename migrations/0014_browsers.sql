-- The one-time links of `!q web`, and the browsers that are signed in. Each is known only by the SHA-256 of its secret.
CREATE TABLE sign_in_links (
    hash       BLOB PRIMARY KEY,
    person     INTEGER NOT NULL UNIQUE REFERENCES people,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE browsers (
    hash    BLOB PRIMARY KEY,
    person  INTEGER NOT NULL REFERENCES people,
    used_at INTEGER NOT NULL,
    -- A form carries this number, and each action adds one to it, so that no form acts twice.
    turn    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX browsers_by_person ON browsers (person);
CREATE INDEX browsers_by_use ON browsers (used_at);

-- The channels that were public when last seen, which the site can name while the bot is away.
CREATE TABLE public_channels (
    origin  TEXT NOT NULL,
    channel TEXT NOT NULL,
    PRIMARY KEY (origin, channel)
) STRICT, WITHOUT ROWID;

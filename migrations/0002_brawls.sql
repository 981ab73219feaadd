CREATE TABLE brawlers (
    person       INTEGER PRIMARY KEY REFERENCES people,
    -- The user@host of their latest brawl, for a ban given while they are away.
    address      TEXT NOT NULL,
    -- Set when they have quit: the time at which they may join again.
    barred_until INTEGER
) STRICT;

CREATE TABLE brawl_bans (
    person  INTEGER PRIMARY KEY REFERENCES people,
    address TEXT,
    -- NULL is for life.
    until   INTEGER
) STRICT;

CREATE TABLE challenges (
    challenger  INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    challenged  INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    channel_key TEXT NOT NULL,
    expires_at  INTEGER NOT NULL,
    CHECK (challenger <> challenged)
) STRICT;

CREATE INDEX challenges_by_challenged ON challenges (challenged);

-- Brawls in progress.
CREATE TABLE bouts (
    one    INTEGER PRIMARY KEY REFERENCES people,
    other  INTEGER NOT NULL UNIQUE REFERENCES people,
    bout   TEXT NOT NULL CHECK (json_valid(bout)),
    due_at INTEGER,
    CHECK (one <> other)
) STRICT;

-- The permanent record, and the only source of every figure.
CREATE TABLE brawls (
    id           INTEGER PRIMARY KEY,
    ended_at     INTEGER NOT NULL,
    -- As 202610.
    month        INTEGER NOT NULL,
    duration_ms  INTEGER NOT NULL CHECK (duration_ms >= 0),
    outcome      TEXT NOT NULL CHECK (outcome IN ('knockout', 'wimpout', 'void')),
    winner       INTEGER,
    one          INTEGER NOT NULL REFERENCES people,
    one_damage   INTEGER NOT NULL CHECK (one_damage >= 0),
    one_turns    INTEGER NOT NULL CHECK (one_turns >= 0),
    one_heals    INTEGER NOT NULL CHECK (one_heals >= 0),
    other        INTEGER NOT NULL REFERENCES people,
    other_damage INTEGER NOT NULL CHECK (other_damage >= 0),
    other_turns  INTEGER NOT NULL CHECK (other_turns >= 0),
    other_heals  INTEGER NOT NULL CHECK (other_heals >= 0),
    CHECK (one <> other AND (winner IS NULL) = (outcome = 'void') AND winner IN (one, other))
) STRICT;

CREATE INDEX brawls_by_one ON brawls (one);
CREATE INDEX brawls_by_other ON brawls (other);

-- What the records come to, for each month and for period 0, which is all time, so that a board costs a row a
-- brawler. A person's rows are counted afresh whenever a record of theirs changes, and are never added to.
CREATE TABLE standings (
    period    INTEGER NOT NULL,
    person    INTEGER NOT NULL REFERENCES people,
    wins      INTEGER NOT NULL,
    beaten    INTEGER NOT NULL,
    losses    INTEGER NOT NULL,
    lost_to   INTEGER NOT NULL,
    wimpouts  INTEGER NOT NULL,
    fled_from INTEGER NOT NULL,
    last_at   INTEGER NOT NULL,
    PRIMARY KEY (period, person)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings_by_person ON standings (person);

-- The months that have had a brawl. closes_at is NULL once the champions have been announced.
CREATE TABLE brawl_months (month INTEGER PRIMARY KEY, closes_at INTEGER) STRICT;

CREATE TABLE champions (
    month  INTEGER NOT NULL REFERENCES brawl_months,
    rank   INTEGER NOT NULL CHECK (rank >= 1),
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (month, rank)
) STRICT, WITHOUT ROWID;

CREATE TABLE disputes (
    brawl   INTEGER NOT NULL REFERENCES brawls,
    person  INTEGER NOT NULL REFERENCES people,
    at      INTEGER NOT NULL,
    reason  TEXT NOT NULL,
    is_open INTEGER NOT NULL CHECK (is_open IN (0, 1)),
    PRIMARY KEY (brawl, person)
) STRICT, WITHOUT ROWID;

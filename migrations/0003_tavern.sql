-- The Mad Lib under way in each channel, with the whole story, so that its file may change meanwhile.
CREATE TABLE madlibs (
    channel_key TEXT PRIMARY KEY,
    madlib      TEXT NOT NULL CHECK (json_valid(madlib)),
    due_at      INTEGER NOT NULL
) STRICT;

CREATE TABLE told_stories (
    id        INTEGER PRIMARY KEY,
    at        INTEGER NOT NULL,
    title     TEXT NOT NULL,
    text      TEXT NOT NULL,
    -- False for a story told in a keyed channel.
    is_public INTEGER NOT NULL CHECK (is_public IN (0, 1))
) STRICT;

CREATE TRIGGER told_stories_prune AFTER INSERT ON told_stories BEGIN
    DELETE FROM told_stories WHERE id <= NEW.id - 1000;
END;

CREATE TABLE card_tables (
    channel_key TEXT PRIMARY KEY,
    cards       TEXT NOT NULL CHECK (json_valid(cards))
) STRICT;

-- Follows from card_tables, and keeps each person to one table.
CREATE TABLE card_seats (
    person      INTEGER PRIMARY KEY REFERENCES people,
    channel_key TEXT NOT NULL REFERENCES card_tables
) STRICT;

-- Relics that are up for claiming. Reactions refer to an id, so none is used twice.
CREATE TABLE relic_rolls (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    channel_key TEXT NOT NULL,
    relic       TEXT NOT NULL,
    expires_at  INTEGER NOT NULL
) STRICT;

CREATE TABLE relic_copies (
    person INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    relic  TEXT NOT NULL,
    -- What it was called when last claimed, for when it has left the relic file.
    name   TEXT NOT NULL,
    copies INTEGER NOT NULL CHECK (copies >= 1),
    PRIMARY KEY (person, relic)
) STRICT, WITHOUT ROWID;

CREATE INDEX relic_copies_by_relic ON relic_copies (relic);

CREATE TABLE relic_allowances (
    person    INTEGER PRIMARY KEY REFERENCES people,
    allowance TEXT NOT NULL CHECK (json_valid(allowance))
) STRICT;

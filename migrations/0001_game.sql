-- Every time is in milliseconds since 1970, UTC. Every *_key is folded by world.casemapping.

CREATE TABLE world (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    -- The heartbeat: idle income is never paid beyond it after a crash.
    alive_at    INTEGER NOT NULL,
    casemapping TEXT NOT NULL,
    -- 'off', 'default', or the text itself.
    greeting    TEXT NOT NULL,
    farewell    TEXT NOT NULL
) STRICT;

INSERT INTO world VALUES (1, 0, 'rfc1459', 'default', 'off');

CREATE TABLE people (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL CHECK (name <> ''),
    name_key    TEXT NOT NULL UNIQUE,
    home        TEXT NOT NULL,
    account_key TEXT,
    -- An Argon2 hash in PHC form.
    password    TEXT,
    is_monster  INTEGER NOT NULL DEFAULT 0 CHECK (is_monster IN (0, 1)),
    monster_tie TEXT,
    opted_out   INTEGER NOT NULL DEFAULT 0 CHECK (opted_out IN (0, 1)),
    has_played  INTEGER NOT NULL DEFAULT 0 CHECK (has_played IN (0, 1))
) STRICT;

CREATE UNIQUE INDEX people_by_account ON people (account_key) WHERE account_key IS NOT NULL;

CREATE TABLE logins (
    hostmask TEXT PRIMARY KEY,
    person   INTEGER NOT NULL REFERENCES people,
    at       INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX logins_by_person ON logins (person, at);

CREATE TABLE characters (
    person         INTEGER PRIMARY KEY REFERENCES people,
    attack         INTEGER NOT NULL CHECK (attack BETWEEN 1 AND 10000),
    defense        INTEGER NOT NULL CHECK (defense BETWEEN 1 AND 10000),
    crit           INTEGER NOT NULL CHECK (crit BETWEEN 1 AND 10000),
    level          INTEGER NOT NULL CHECK (level BETWEEN 1 AND 30000),
    health         INTEGER NOT NULL CHECK (health >= 0),
    rested_at      INTEGER NOT NULL,
    juice          INTEGER NOT NULL CHECK (juice BETWEEN 0 AND 1000000000000000),
    idled_ms       INTEGER NOT NULL DEFAULT 0 CHECK (idled_ms >= 0),
    present_since  INTEGER,
    cooldown_until INTEGER NOT NULL DEFAULT 0,
    fightlag_until INTEGER NOT NULL DEFAULT 0,
    free_rez_at    INTEGER NOT NULL DEFAULT 0,
    -- NULL: the shield starts at the next rez.
    shield_until   INTEGER DEFAULT 0,
    training       TEXT CHECK (training IS NULL OR json_valid(training)),
    quest          TEXT CHECK (quest IS NULL OR json_valid(quest)),
    quests_taken   INTEGER NOT NULL DEFAULT 0 CHECK (quests_taken >= 0),
    bounties       TEXT NOT NULL DEFAULT '[]' CHECK (json_valid(bounties)),
    profile        TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(profile)),
    -- These two follow from the rest, and are kept for their indexes.
    due_at         INTEGER,
    is_listed      INTEGER NOT NULL DEFAULT 0 CHECK (is_listed IN (0, 1))
) STRICT;

CREATE INDEX characters_by_due ON characters (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX characters_present ON characters (present_since) WHERE present_since IS NOT NULL;
CREATE INDEX characters_by_level ON characters (level DESC) WHERE is_listed;
CREATE INDEX people_monsters ON people (id) WHERE is_monster;

CREATE TABLE chronicle (
    id        INTEGER PRIMARY KEY,
    person    INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    happening TEXT NOT NULL CHECK (json_valid(happening)),
    kind      TEXT NOT NULL GENERATED ALWAYS AS (happening ->> 'kind'),
    -- The person was away, and has not read their journal since.
    missed    INTEGER NOT NULL CHECK (missed IN (0, 1))
) STRICT;

CREATE INDEX chronicle_by_person ON chronicle (person, kind);

-- Twenty of each kind for each character, so that the file does not grow with the uptime.
CREATE TRIGGER chronicle_prune AFTER INSERT ON chronicle BEGIN
    DELETE FROM chronicle WHERE person = NEW.person AND kind = NEW.kind AND id <= (
        SELECT id FROM chronicle WHERE person = NEW.person AND kind = NEW.kind ORDER BY id DESC LIMIT 1 OFFSET 20
    );
END;

-- When each level was last reached.
CREATE TABLE levels (
    person INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    level  INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (person, level)
) STRICT, WITHOUT ROWID;

CREATE TABLE ignored (mask TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The accounts or addresses of the admins who have debugging on.
CREATE TABLE debuggers (identity TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE admin_log (
    id        INTEGER PRIMARY KEY,
    at        INTEGER NOT NULL,
    nick      TEXT NOT NULL,
    identity  TEXT NOT NULL,
    action    TEXT NOT NULL,
    old_value TEXT NOT NULL,
    new_value TEXT NOT NULL
) STRICT;

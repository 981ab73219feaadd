-- A saga is under way while it has a row in `road`.
CREATE TABLE sagas (
    id         INTEGER PRIMARY KEY,
    -- The id of its first tale.
    opening    TEXT NOT NULL,
    name       TEXT NOT NULL,
    started_at INTEGER NOT NULL
) STRICT;

CREATE TABLE saga_steps (
    id     INTEGER PRIMARY KEY,
    saga   INTEGER NOT NULL REFERENCES sagas,
    person INTEGER NOT NULL REFERENCES people,
    friend INTEGER REFERENCES people,
    at     INTEGER NOT NULL,
    line   TEXT NOT NULL CHECK (json_valid(line))
) STRICT;
CREATE INDEX saga_steps_by_saga ON saga_steps (saga);

CREATE TABLE landmarks (
    saga  INTEGER PRIMARY KEY REFERENCES sagas,
    place TEXT NOT NULL,
    name  TEXT NOT NULL,
    text  TEXT NOT NULL,
    at    INTEGER NOT NULL
) STRICT;

-- What one player has left for the next. A row stays until it is answered, whoever has met it meanwhile.
CREATE TABLE road (
    id      INTEGER PRIMARY KEY,
    -- The id of the tale, or NULL for a dropped pack.
    tale    TEXT,
    friend  INTEGER REFERENCES people,
    saga    INTEGER REFERENCES sagas,
    -- For a pack: the juice that bringing it home gives its owner.
    pack    INTEGER,
    -- The id of the place where it was left.
    place   TEXT NOT NULL,
    left_at INTEGER NOT NULL,
    -- When the next traveller may meet it. Meeting it puts this off.
    open_at INTEGER NOT NULL,
    CHECK ((tale IS NULL) = (pack NOT NULL))
) STRICT;
CREATE INDEX road_by_time ON road (open_at);
CREATE INDEX road_by_friend ON road (friend);
CREATE INDEX road_by_saga ON road (saga) WHERE saga NOT NULL;

CREATE TABLE waiting_tales (
    person   INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    road     INTEGER UNIQUE REFERENCES road ON DELETE CASCADE,
    question TEXT NOT NULL CHECK (json_valid(question))
) STRICT;

CREATE TABLE tales_seen (
    person INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    tale   TEXT NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (person, tale)
) STRICT, WITHOUT ROWID;

CREATE TABLE tale_memories (
    person INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    memory TEXT NOT NULL,
    PRIMARY KEY (person, memory)
) STRICT, WITHOUT ROWID;

-- An entry's other person is a victim, who may be a monster, or a friend. A report is for its own reader alone.
DROP VIEW entries;
CREATE VIEW entries AS
SELECT chronicle.id, person, at, kind, happening, missed, is_notable, hero.name, other.name AS other,
       hero.has_played AND hero.status = 'playing' AND kind <> 'report' AS is_shown,
       EXISTS (SELECT 1 FROM characters WHERE characters.person = other.id) AS has_other_a_page
FROM chronicle CROSS JOIN people hero ON hero.id = person
LEFT JOIN people other ON other.id = coalesce(happening ->> 'victim', happening ->> 'friend')
    AND other.has_played AND other.status = 'playing';

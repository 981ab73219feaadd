-- An origin is where people play from, and '' is the first network. A *_key is folded by its origin's casemapping.
CREATE TABLE origins (name TEXT PRIMARY KEY, casemapping TEXT NOT NULL) STRICT, WITHOUT ROWID;

INSERT INTO origins SELECT '', casemapping FROM world;
ALTER TABLE world DROP COLUMN casemapping;

-- What shows who may play a person. The subject is a folded account, the nick!user@host of a password login, or the
-- account or address to which an admin tied a monster.
CREATE TABLE identities (
    person  INTEGER NOT NULL REFERENCES people,
    proof   TEXT NOT NULL CHECK (proof IN ('account', 'login', 'monster')),
    origin  TEXT NOT NULL,
    subject TEXT NOT NULL,
    -- When a login was made.
    at      INTEGER,
    PRIMARY KEY (person, proof, origin, subject)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX identities_by_account ON identities (origin, subject) WHERE proof = 'account';
CREATE UNIQUE INDEX identities_by_login ON identities (origin, subject) WHERE proof = 'login';

INSERT INTO identities SELECT id, 'account', '', account_key, NULL FROM people WHERE account_key NOT NULL;
INSERT INTO identities SELECT id, 'monster', '', monster_tie, NULL FROM people WHERE monster_tie NOT NULL;
INSERT INTO identities SELECT person, 'login', '', hostmask, at FROM logins;
DROP TABLE logins;
DROP INDEX people_by_account;
ALTER TABLE people DROP COLUMN account_key;
ALTER TABLE people DROP COLUMN monster_tie;

CREATE TABLE quests (
    id          INTEGER PRIMARY KEY,
    departed_at INTEGER NOT NULL,
    hours       INTEGER NOT NULL,
    tale        INTEGER NOT NULL,
    -- The room in which it was started, or NULL for in private.
    venue       TEXT
) STRICT;

CREATE TABLE quest_members (
    person     INTEGER PRIMARY KEY REFERENCES people,
    quest      INTEGER NOT NULL REFERENCES quests,
    -- This member's fights, rolled at departure.
    encounters TEXT NOT NULL CHECK (json_valid(encounters))
) STRICT;

CREATE INDEX quest_members_by_quest ON quest_members (quest);

-- A damaged value must not stop the upgrade, so what is missing from one counts as zero or as 'null'.
INSERT INTO quests
SELECT person, CAST(coalesce(quest ->> 'departed', 0) AS INTEGER), CAST(coalesce(quest ->> 'hours', 0) AS INTEGER),
       CAST(coalesce(quest ->> 'tale', 0) AS INTEGER), CAST(quest ->> 'venue' AS TEXT)
FROM characters WHERE quest NOT NULL;
INSERT INTO quest_members SELECT person, person, coalesce(quest -> 'encounters', 'null') FROM characters WHERE quest NOT NULL;

-- Every deadline of every feature. A row whose due_at is set to NULL is deleted in the same write.
CREATE TABLE timers (
    timer  TEXT PRIMARY KEY,
    due_at INTEGER
) STRICT, WITHOUT ROWID;

CREATE INDEX timers_by_due ON timers (due_at);

INSERT INTO timers
SELECT json_object('training', person), CAST(coalesce(training ->> 'due', 0) AS INTEGER)
FROM characters WHERE training NOT NULL AND health > 0;
INSERT INTO timers
SELECT json_object('quest', id), departed_at + 3600000 * json_array_length(encounters)
FROM quests JOIN quest_members ON quest = id;
INSERT INTO timers SELECT json_object('brawl', one), due_at FROM bouts WHERE due_at NOT NULL;
INSERT INTO timers SELECT json_object('month_end', month), closes_at FROM brawl_months WHERE closes_at NOT NULL;
INSERT INTO timers SELECT json_object('madlib', channel_key), due_at FROM madlibs;

DROP INDEX characters_by_due;
ALTER TABLE characters DROP COLUMN due_at;
ALTER TABLE characters DROP COLUMN quest;
ALTER TABLE bouts DROP COLUMN due_at;
ALTER TABLE madlibs DROP COLUMN due_at;

-- present_since moves whenever a character is saved, so this index added a page to every commit.
DROP INDEX characters_present;

-- Finds a month's champions without reading its whole board.
CREATE INDEX standings_by_beaten ON standings (period, beaten);

-- A person's standing is counted from these alone, without a visit to each record's own page.
DROP INDEX brawls_by_one;
DROP INDEX brawls_by_other;
CREATE INDEX brawls_by_one ON brawls (one, id, other, month, ended_at, winner, outcome);
CREATE INDEX brawls_by_other ON brawls (other, id, one, month, ended_at, winner, outcome);

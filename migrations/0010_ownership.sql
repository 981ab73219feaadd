-- A request from away to protect a character. It holds an account, a password or both.
CREATE TABLE claims (
    person   INTEGER PRIMARY KEY REFERENCES people,
    origin   TEXT NOT NULL,
    -- The claimant's latest nick!user@host.
    hostmask TEXT NOT NULL,
    account  TEXT,
    -- An Argon2 hash in PHC form.
    password TEXT,
    -- NULL once two claims have cancelled each other. The row then holds nothing of either.
    due_at   INTEGER
) STRICT;

-- The opt-out came from away, so it can be undone from away.
ALTER TABLE people ADD COLUMN opted_out_away INTEGER NOT NULL DEFAULT 0 CHECK (opted_out_away IN (0, 1));

-- The ban is on someone who played the character from away, and spares the character.
ALTER TABLE brawl_bans ADD COLUMN is_address_only INTEGER NOT NULL DEFAULT 0 CHECK (is_address_only IN (0, 1));

-- A character as it was before it retired or was deleted. The copy belongs to a hidden person of its own, so that
-- every migration of characters reaches it.
CREATE TABLE archive (
    copy   INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people,
    at     INTEGER NOT NULL,
    -- The stars that retiring brought, or NULL for a deletion.
    stars  INTEGER
) STRICT;

-- What has been used up from one address, under a keyed hash of the address, so that it can outlast an erasure.
CREATE TABLE rations (
    holder     BLOB PRIMARY KEY,
    used       TEXT NOT NULL CHECK (json_valid(used)),
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX rations_by_expiry ON rations (expires_at);

ALTER TABLE world ADD COLUMN ration_key BLOB NOT NULL DEFAULT x'';
UPDATE world SET ration_key = randomblob(32);

-- Its rows last an hour, and relic_allowances has what each character has used.
DROP TABLE address_allowances;

-- Nobody knows what the dead had when they died, so they count as having died just now, with nothing.
UPDATE characters SET marks = json_set(marks, '$.death', json_object('at', (SELECT alive_at FROM world), 'purse', 0))
WHERE health = 0 AND person NOT IN (SELECT id FROM people WHERE is_monster);
INSERT INTO timers SELECT json_object('rez', person), (SELECT alive_at FROM world) FROM characters WHERE marks -> 'death' NOT NULL;

-- Which network an origin is: the name of its latest server, and its NETWORK. NULL until the bot has played there.
ALTER TABLE origins ADD COLUMN server TEXT;
ALTER TABLE origins ADD COLUMN network TEXT;
-- For a relay, the mask of its bot, or '' until that is known. NULL for a network.
ALTER TABLE origins ADD COLUMN relay TEXT;

-- Only a bridged player has their own name for an address.
UPDATE origins SET relay = '' WHERE name <> '' AND EXISTS (
    SELECT 1 FROM people
    WHERE substr(name_key, instr(name_key, '@')) = '@' || origins.name AND substr(home, instr(home, ' ') + 1) = name_key
);

-- How long a character has been present in all, which decides when it starts training by itself.
ALTER TABLE characters ADD COLUMN present_ms INTEGER NOT NULL DEFAULT 0 CHECK (present_ms >= 0);
-- Queued and automatic training.
ALTER TABLE characters ADD COLUMN plan TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(plan));
-- What the rules remember of a character's past: first steps, the last death, a monster's wounds.
ALTER TABLE characters ADD COLUMN marks TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(marks));

-- Whoever has trained by hand goes on doing so.
UPDATE characters SET plan = '{"auto":"off"}'
WHERE training NOT NULL OR EXISTS (SELECT 1 FROM chronicle WHERE person = characters.person AND kind = 'trained');

-- First steps that were taken long ago are not paid for now.
UPDATE characters SET marks = json_object('first_steps', json(taken.steps))
FROM (
    SELECT person, json_group_array(step) AS steps FROM (
        SELECT person, 'slay' AS step FROM chronicle JOIN people ON people.id = happening ->> 'victim' WHERE is_monster
        UNION SELECT person, 'words' FROM characters WHERE profile -> 'phrases' <> '{}' OR profile -> 'words' <> '{}'
        UNION SELECT person, 'roll' FROM relic_allowances
        UNION SELECT person, 'set_out' FROM characters WHERE quests_taken > 0
        UNION SELECT person, 'return' FROM chronicle WHERE kind = 'quest'
    ) GROUP BY person
) AS taken
WHERE characters.person = taken.person;

-- The rolls and claims used from one address, whichever characters used them.
CREATE TABLE address_allowances (
    address    TEXT PRIMARY KEY,
    allowance  TEXT NOT NULL CHECK (json_valid(allowance)),
    -- From then on the allowance is whole again, and the row can go.
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX address_allowances_by_expiry ON address_allowances (expires_at);

-- The levels that admins have set with !admin chatter.
CREATE TABLE room_chatter (
    room    TEXT PRIMARY KEY,
    chatter TEXT NOT NULL CHECK (chatter IN ('full', 'normal', 'quiet'))
) STRICT, WITHOUT ROWID;

-- What keeps a character from other things: it is away until a time, or in a duel with a foe. A game that engages
-- characters adds its rows here, by making the view anew in its migration.
CREATE VIEW engagements AS
SELECT person, departed_at + hours * 3600000 AS until, NULL AS foe FROM quest_members JOIN quests ON quests.id = quest
UNION ALL SELECT one, NULL, other FROM bouts WHERE bout -> 'sides' NOT NULL
UNION ALL SELECT other, NULL, one FROM bouts WHERE bout -> 'sides' NOT NULL;

-- Every quest has a place. One that had none gets the names that the default theme gave it.
CREATE TEMP TABLE old_names AS SELECT json('
    ["the Weeping Marsh", "the Salt Stairs", "Old Gallows Wood", "the Drowned Library", "the Ember Mines",
    "the Orchard of Bells", "Crookback Pass", "the Glass Desert", "the Sunken Market", "the Hollow Lighthouse",
    "the Moth Queen''s attic", "the Crooked Barrows", "the Whispering Quarry", "the Fields of Rust",
    "the Upside-Down Tower", "Lantern Fen", "the Giant''s Pantry", "the Frozen Carnival", "the Bone Viaduct",
    "the Abbey of Lost Socks", "the Clockwork Sewers", "Thistle Keep", "the Singing Caves", "the Last Inn but One",
    "the Ashen Vineyard", "the Shipwreck Forest", "the Valley of Second Thoughts", "the Amber Catacombs",
    "Stormglass Harbour", "the Mushroom Parliament", "the Unfinished Cathedral", "the Copper Steppe",
    "the Bottomless Well", "Nettle Hollow", "the Sleeping Volcano", "the Maze of Hedges and Regrets",
    "the Cloud Shepherd''s pasture"]
') AS places, json('
    ["a bog troll", "a tax-collecting ghoul", "three kobolds in a coat", "an irate goose", "a rusted knight",
    "a cave bear", "a swarm of book lice", "a bandit poet", "a two-headed heron", "a hedge witch", "a stone sentry",
    "an off-duty executioner", "a giant centipede", "a hungry wardrobe", "a will-o''-the-wisp", "a skeleton crew",
    "a wild boar", "a disgraced wizard", "a mud golem", "a harpy choir", "a toll-keeping ogre", "a frost spider",
    "a cursed scarecrow", "a river hag", "a pack of jackals", "a sleepwalking mummy", "a fire salamander",
    "an ambitious slime", "a headless drummer", "a grave robber", "a young basilisk", "a clockwork crab",
    "a vampire''s butler", "a thorn beast", "a lost minotaur", "a pirate far from the sea", "an ash wraith",
    "a very large toad", "a gargoyle on holiday", "a shadow with no owner", "a dragon''s accountant"]
') AS foes;

CREATE TEMP TABLE old_places AS
SELECT tale, json_object(
    'id', 'wilds', 'name', places ->> (tale % json_array_length(places)), 'level', 1,
    'foes', json((SELECT json_group_array(foes ->> ((tale * 9 + key + 1) % json_array_length(foes))) FROM json_each(foes) WHERE key < hours))
) AS place, hours
FROM old_names, (
    SELECT tale, hours FROM quests WHERE place IS NULL
    UNION SELECT happening ->> 'tale', happening ->> 'hours' FROM chronicle WHERE kind = 'quest' AND happening ->> 'place' IS NULL
);
CREATE INDEX old_places_by_tale ON old_places (tale, hours);

UPDATE quests SET place = (SELECT place FROM old_places old WHERE old.tale = quests.tale AND old.hours = quests.hours)
WHERE place IS NULL;

UPDATE chronicle SET happening = json_set(happening, '$.place', json((
    SELECT place FROM old_places WHERE tale = happening ->> 'tale' AND hours = happening ->> 'hours'
)))
WHERE kind = 'quest' AND happening ->> 'place' IS NULL;

UPDATE characters SET marks = json_set(marks, '$.killer', json_object('native', (
    SELECT foes ->> (((marks ->> '$.killer.foe.tale') * 9 + (marks ->> '$.killer.foe.hour')) % json_array_length(foes)) FROM old_names
)))
WHERE marks -> '$.killer.foe' NOT NULL;

DROP TABLE old_places;
DROP TABLE old_names;

-- These counts were partly read off other fields, and are now stored whole.
UPDATE characters SET feats = json_set(feats, '$.tally.places', json_array_length(feats, '$.places'))
WHERE feats -> 'places' NOT NULL;
UPDATE characters SET feats = json_insert(feats, '$.tally.monsters', 1) WHERE instr(marks -> 'first_steps', '"slay"');
UPDATE characters SET feats = json_insert(feats, '$.tally.words', 1) WHERE instr(marks -> 'first_steps', '"words"');
UPDATE characters SET feats = json_insert(feats, '$.tally.rolls', 1) WHERE instr(marks -> 'first_steps', '"roll"');
UPDATE characters SET feats = json_insert(feats, '$.tally.returns', 1) WHERE instr(marks -> 'first_steps', '"return"');

UPDATE characters SET marks = json_remove(marks, '$.quest_warning') WHERE marks -> 'quest_warning' NOT NULL;

-- The admin log had the verb, whom it was about and the rest in one text.
ALTER TABLE admin_log RENAME COLUMN action TO verb;
-- A name or a mask, or '' for an action that is about nobody.
ALTER TABLE admin_log ADD COLUMN target TEXT NOT NULL DEFAULT '';
ALTER TABLE admin_log ADD COLUMN detail TEXT NOT NULL DEFAULT '';
UPDATE admin_log SET verb = substr(verb, 1, instr(verb, ' ') - 1), detail = substr(verb, instr(verb, ' ') + 1)
WHERE instr(verb, ' ');
UPDATE admin_log SET target = detail, detail = '' WHERE detail = 'a bystander';
UPDATE admin_log SET target = substr(detail, 1, instr(detail || ' ', ' ') - 1), detail = substr(detail, instr(detail || ' ', ' ') + 1)
WHERE target = '' AND verb IN (
    'set', 'confirm', 'restore', 'delete', 'rename', 'merge', 'wipe', 'whois',
    'ban', 'unban', 'brawlban', 'brawlunban', 'ignore', 'unignore'
);

-- One status says whether a person is in the game. 'erased' is also that of the hidden holders of archived copies.
ALTER TABLE people ADD COLUMN status TEXT NOT NULL DEFAULT 'playing'
    CHECK (status IN ('playing', 'opted_out', 'opted_out_away', 'banned', 'erased'));
UPDATE people SET status = CASE
    WHEN name = 'a bystander' THEN 'erased'
    WHEN id IN (SELECT value FROM bans, json_each(ban, '$.hidden')) THEN 'banned'
    WHEN opted_out_away THEN 'opted_out_away'
    ELSE 'opted_out'
END WHERE opted_out;
UPDATE bans SET ban = json_remove(ban, '$.hidden');

DROP VIEW entries;
ALTER TABLE people DROP COLUMN opted_out;
ALTER TABLE people DROP COLUMN opted_out_away;

-- The people whom lists may name.
CREATE VIEW shown AS SELECT id, name, name_key, is_monster FROM people WHERE status = 'playing';

-- The chronicle with its names. A victim may be a monster.
CREATE VIEW entries AS
SELECT chronicle.id, person, at, kind, happening, missed, is_notable, hero.name, other.name AS other,
       hero.has_played AND hero.status = 'playing' AS is_shown,
       EXISTS (SELECT 1 FROM characters WHERE characters.person = other.id) AS has_other_a_page
FROM chronicle CROSS JOIN people hero ON hero.id = person
LEFT JOIN people other ON other.id = happening ->> 'victim' AND other.has_played AND other.status = 'playing';

ALTER TABLE guises RENAME TO remembered_nicks;
ALTER TABLE characters RENAME COLUMN marks TO memory;
ALTER TABLE characters RENAME COLUMN feats TO achievements;

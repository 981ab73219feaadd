//! Brings the players of an IdleRPG into the game.

mod file;

pub use file::{ImportedPlayer, PlayerFile};

use crate::chat::{Casemapping, Nick, Origin};
use crate::features::collection::{Keepsake, Rarity};
use crate::game::{Character, Person, Rules, Time};
use crate::store::{Result, Store};

/// What an import did with each player.
#[derive(Default)]
pub struct Report<'a> {
    pub imported: Vec<&'a ImportedPlayer>,
    /// The imported players who replaced a character that had never typed a command.
    pub replacing: Vec<&'a ImportedPlayer>,
    pub taken: Vec<&'a ImportedPlayer>,
}

/// Imports the players, highest level first so that they win a shared name or hostmask. The caller commits.
pub async fn import<'a>(
    store: &mut Store,
    veterans: &'a [ImportedPlayer],
    rules: &Rules,
    now: Time,
) -> Result<Report<'a>> {
    let casemapping = store.casemapping(&Origin::First).await?;
    let mut veterans: Vec<_> = veterans.iter().collect();
    veterans.sort_by_key(|veteran| std::cmp::Reverse(veteran.level));
    let mut report = Report::default();
    for veteran in veterans {
        let name = casemapping.nick(&veteran.name);
        match store.person_named(&name).await? {
            None => {}
            Some(holder) if holder.is_only_resident() => {
                let aside = store
                    .free_name(&Origin::Game, &holder.name, Casemapping::default())
                    .await?;
                store.rename(holder.id, &aside).await?;
            }
            Some(holder)
                if holder.has_played
                    || holder.has_password
                    || holder.is_monster()
                    || holder.is_out() =>
            {
                report.taken.push(veteran);
                continue;
            }
            Some(mut holder) => {
                holder.identities.clear();
                store.save_person(&holder).await?;
                store.set_password(holder.id, None).await?;
                store.delete_character(holder.id).await?;
                report.replacing.push(veteran);
            }
        }
        add(store, veteran, &name, rules, now).await?;
        report.imported.push(veteran);
    }
    store.keep_step();
    Ok(report)
}

async fn add(
    store: &mut Store,
    veteran: &ImportedPlayer,
    name: &Nick,
    rules: &Rules,
    now: Time,
) -> Result<()> {
    let home = veteran
        .last_seen
        .as_ref()
        .map_or("", |(_, address)| address);
    // No password matches the hash `*`.
    let id = store
        .import_person(name, home, veteran.hash.as_deref().unwrap_or("*"))
        .await?;
    let person = Person {
        id,
        has_played: true,
        ..Person::default()
    };
    let mut hero = Character::veteran(person, veteran.level, rules, now);
    hero.profile.class = veteran.title.clone();
    hero.profile.wears_class = true;
    store.add_characters(&[id], &hero, rules).await?;
    store.save(&hero, rules).await?;
    store.note_level(id, hero.level, now).await?;
    if let Some(item) = &veteran.best_item {
        let keepsake = Keepsake {
            id: "idlerpg".into(),
            name: item.clone(),
            text: String::new(),
            rarity: Rarity::Common,
        };
        store.add_keepsake(id, &keepsake, now).await?;
    }
    if let Some((nick, address)) = &veteran.last_seen {
        // The server's casemapping may not be known until the bot has connected, so store every folded form.
        let mut nicks = Casemapping::ALL
            .map(|casemapping| casemapping.fold(nick))
            .to_vec();
        nicks.sort();
        nicks.dedup();
        for nick in nicks {
            store
                .import_login(id, &Origin::First, &format!("{nick}!{address}"), now)
                .await?;
        }
    }
    Ok(())
}

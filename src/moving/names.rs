//! Renames the people who move, and settles who gets a name or an account that two of them want.

use std::collections::{BTreeMap, HashSet};

use super::{Move, Report};
use crate::chat::{Casemapping, Name, Nick, Origin};
use crate::game::{Person, PersonId, Proof, Time};
use crate::store::{AdminAction, Result, Store};

impl Move {
    /// Returns the new name of everyone who was renamed.
    pub(super) async fn move_people(
        &self,
        store: &mut Store,
        report: &mut Report,
        now: Time,
    ) -> Result<BTreeMap<PersonId, String>> {
        let casemapping = store.casemapping(&self.to).await?;
        let mut renames = Vec::new();
        let mut clashes = Vec::new();
        for id in store.people_from(&self.from.origin).await? {
            let mover = store.person(id).await?;
            // Monsters are always named as on the first network, so they do not move with it.
            if mover.is_monster() && self.from.origin == Origin::First {
                continue;
            }
            let nick = mover.name.nick();
            let wanted = casemapping.nick(&Name::new(&self.to, nick));
            let mut name = wanted.clone();
            if let Some(holder) = store.person_named(&wanted).await? {
                let spare = store.free_name(&self.to, nick, casemapping).await?;
                if holder.is_only_resident() && !mover.is_monster() {
                    let aside = store
                        .free_name(&Origin::Game, nick, Casemapping::default())
                        .await?;
                    store.rename(holder.id, &aside).await?;
                } else if self.gives_way(store, &holder, &mover).await? {
                    store.rename(holder.id, &spare).await?;
                    clashes.push([mover.id, holder.id]);
                    renames.push((holder, spare));
                } else {
                    clashes.push([holder.id, mover.id]);
                    name = spare;
                }
            }
            store.rename(id, &name).await?;
            renames.push((mover, name));
            report.moved += 1;
        }
        if self.with_accounts {
            clashes.extend(self.move_accounts(store).await?);
        }
        clashes.sort();
        clashes.dedup();
        for [winner, loser] in clashes {
            report.clashes.push([
                store.person(winner).await?.name.to_string(),
                store.person(loser).await?.name.to_string(),
            ]);
        }
        log_renames(store, &renames, now).await?;
        Ok(renames
            .into_iter()
            .map(|(person, name)| (person.id, name.to_string()))
            .collect())
    }

    /// Whether `holder` gives its name up to `mover`: if it is no higher in level, and unplayed or the same player's.
    async fn gives_way(&self, store: &mut Store, holder: &Person, mover: &Person) -> Result<bool> {
        let account = holder
            .identity(&self.to, Proof::Account)
            .filter(|_| self.with_accounts);
        let is_same_player = (!holder.home.is_empty() && holder.home == mover.home)
            || (account.is_some() && account == mover.identity(&self.from.origin, Proof::Account));
        let is_lower = store.level_of(holder.id).await? <= store.level_of(mover.id).await?;
        Ok(is_lower && !holder.is_monster() && (is_same_player || !holder.has_played))
    }

    /// An account with a character on both origins keeps the higher one. Returns those pairs, the higher first.
    async fn move_accounts(&self, store: &mut Store) -> Result<Vec<[PersonId; 2]>> {
        let mut twins = store.account_twins(&self.from.origin, &self.to).await?;
        for pair in &mut twins {
            let [mover, holder] = *pair;
            if store.level_of(holder).await? > store.level_of(mover).await? {
                pair.reverse();
            } else {
                let mut holder = store.person(holder).await?;
                holder.set_identity(&self.to, Proof::Account, None);
                store.save_person(&holder).await?;
            }
        }
        store.move_identities(&self.from.origin, &self.to).await?;
        Ok(twins)
    }
}

/// Logs a rename for each person that the admin log mentions, since erasure finds former names through those entries.
async fn log_renames(store: &mut Store, renames: &[(Person, Nick)], now: Time) -> Result<()> {
    let logged = store.admin_actions(i64::MAX).await?;
    let texts = logged
        .iter()
        .flat_map(|row| [&row.target, &row.old_value, &row.new_value]);
    let words: HashSet<_> = texts
        .flat_map(|text| text.split([' ', '!']))
        .map(str::to_lowercase)
        .collect();
    for (person, name) in renames {
        if words.contains(&person.name.to_lowercase()) {
            let action = AdminAction {
                id: 0,
                at: now.0,
                nick: "idlequest move".into(),
                identity: String::new(),
                verb: "rename".into(),
                target: person.name.to_string(),
                detail: String::new(),
                old_value: person.name.to_string(),
                new_value: name.to_string(),
            };
            store.log_admin_action(&action).await?;
        }
    }
    Ok(())
}

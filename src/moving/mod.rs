//! Moves the players of one network or relay to another origin.

mod names;

use std::collections::BTreeMap;

use crate::chat::{Mask, Origin};
use crate::game::{GameBan, PersonId, Reach, Time};
use crate::identity::KnownOrigins;
use crate::settings::Settings;
use crate::store::{OriginChange, OriginKind, Result, Store, StoredOrigin};

#[derive(Debug)]
pub struct Move {
    from: StoredOrigin,
    to: Origin,
    /// Whether the destination already has players.
    is_merger: bool,
    /// Whether both origins are the same network, so that accounts stay valid.
    with_accounts: bool,
}

#[derive(Debug, Default)]
pub struct Report {
    pub moved: usize,
    /// Pairs of characters that wanted the same name or account. The first of each pair has it.
    pub clashes: Vec<[String; 2]>,
    /// The names of the characters that lost an account.
    pub without_account: Vec<String>,
}

impl Move {
    /// Checks a move, and fails with a message for the operator if it is not valid.
    pub fn plan(
        known: &KnownOrigins,
        settings: &Settings,
        from: &Origin,
        to: Origin,
        with_accounts: bool,
    ) -> Result<Self, String> {
        let Some(from) = known.with_players(from).cloned() else {
            let others = known.0.iter().filter(|stored| stored.players > 0);
            let others: Vec<_> = others.map(|stored| stored.origin.label()).collect();
            let others = if others.is_empty() {
                "none".into()
            } else {
                others.join(", ")
            };
            return Err(format!(
                "{} has no players; those that have some are: {others}",
                from.label()
            ));
        };
        let there = known.with_players(&to).filter(|_| to != from.origin);
        let leads_to_relay = match there {
            _ if to == from.origin => None,
            Some(there) => Some(matches!(there.kind, OriginKind::Relay(_))),
            None => settings
                .has_origin(&to)
                .then(|| settings.relays().any(|relay| relay.name() == to.name())),
        };
        if leads_to_relay
            .is_some_and(|is_relay| is_relay != matches!(from.kind, OriginKind::Relay(_)))
        {
            return Err(format!(
                "one of {} and {} is a network and the other a relay; `!admin merge` moves a single player",
                from.origin.label(),
                to.label()
            ));
        }
        if let (OriginKind::Network(Some(one)), Some(OriginKind::Network(Some(other)))) =
            (&from.kind, there.map(|there| &there.kind))
            && with_accounts
            && !one.is_same_network(other)
        {
            return Err(format!(
                "{} has players from {other}, where the accounts of {one} would be other people's; move those away first, \
                 or leave out --accounts to put both under one name",
                to.label()
            ));
        }
        Ok(Self {
            is_merger: there.is_some(),
            from,
            to,
            with_accounts,
        })
    }

    /// Makes the move. The caller commits.
    pub async fn run(&self, store: &mut Store, now: Time) -> Result<Report> {
        let from = &self.from.origin;
        let mut report = Report::default();
        if *from == self.to {
            report.moved = self.from.players as usize;
            store.save_origin(from, &self.unknown_kind()).await?;
        } else {
            self.carry_over(store, &mut report, now).await?;
        }
        if *from != self.to || !self.with_accounts {
            let names = store.drop_identities(from).await?;
            report.without_account = if self.with_accounts {
                Vec::new()
            } else {
                names
            };
        }
        store.keep_step();
        Ok(report)
    }

    async fn carry_over(&self, store: &mut Store, report: &mut Report, now: Time) -> Result<()> {
        let from = &self.from.origin;
        if !self.is_merger {
            let casemapping = store.casemapping(from).await?;
            store.adopt_casemapping(&self.to, casemapping).await?;
            let is_same = self.with_accounts || self.is_relay();
            let kind = if is_same {
                self.from.kind.clone()
            } else {
                self.unknown_kind()
            };
            store.save_origin(&self.to, &kind).await?;
        }
        let change = self.change();
        store.move_homes(&change).await?;
        let new_names = self.move_people(store, report, now).await?;
        self.move_admin_settings(store, &new_names).await?;
        store.move_rooms(&change).await?;
        for feature in crate::features::FEATURES {
            feature.follow_move(store, &change).await?;
        }
        store.forget_origin(from, &self.to).await
    }

    fn is_relay(&self) -> bool {
        matches!(self.from.kind, OriginKind::Relay(_))
    }

    fn unknown_kind(&self) -> OriginKind {
        if self.is_relay() {
            OriginKind::Relay(String::new())
        } else {
            OriginKind::Network(None)
        }
    }

    fn change(&self) -> OriginChange {
        OriginChange {
            from: self.from.origin.clone(),
            to: self.to.clone(),
            is_relay: self.is_relay(),
        }
    }

    fn move_subjects(&self, subjects: &mut Vec<String>) {
        let moved = subjects
            .drain(..)
            .filter_map(|old| match self.change().address(&old) {
                Some(_)
                    if !self.with_accounts && Origin::unqualify(&old).1.starts_with("account:") =>
                {
                    None
                }
                new => Some(new.unwrap_or(old)),
            });
        *subjects = moved.collect();
        subjects.sort();
        subjects.dedup();
    }

    fn move_mask(&self, mask: &mut Mask) {
        let moved = self
            .change()
            .address(&mask.to_string())
            .filter(|_| self.is_relay());
        if let Some(Ok(moved)) = moved.map(|text| text.parse()) {
            *mask = moved;
        }
    }

    fn move_ban(&self, ban: &mut GameBan, new_names: &BTreeMap<PersonId, String>) {
        self.move_subjects(&mut ban.told);
        match &mut ban.reach {
            Reach::Mask(origin, mask) => {
                if *origin == self.from.origin {
                    *origin = self.to.clone();
                }
                self.move_mask(mask);
                ban.who = mask.to_string();
            }
            Reach::Subjects(subjects) => {
                self.move_subjects(subjects);
                if let Some(name) = ban.people.first().and_then(|id| new_names.get(id)) {
                    ban.who.clone_from(name);
                }
            }
        }
    }

    /// Moves what admins have set. Where both origins have settings for a channel, the destination's are kept.
    async fn move_admin_settings(
        &self,
        store: &mut Store,
        new_names: &BTreeMap<PersonId, String>,
    ) -> Result<()> {
        let mut admin_settings = store.admin_settings().await?;
        admin_settings
            .bans
            .iter_mut()
            .for_each(|ban| self.move_ban(ban, new_names));
        self.move_subjects(&mut admin_settings.debuggers);
        admin_settings
            .ignored
            .iter_mut()
            .for_each(|mask| self.move_mask(mask));
        admin_settings.ignored.sort_by_key(Mask::to_string);
        admin_settings.ignored.dedup();

        let is_moved = |room: &str| self.change().room(room).is_some();
        let chatter: Vec<_> = admin_settings
            .chatter
            .extract_if(.., |(room, _)| is_moved(room))
            .collect();
        for (room, level) in chatter {
            let room = self.change().room(&room).unwrap_or(room);
            if admin_settings
                .chatter
                .iter()
                .all(|(other, _)| *other != room)
            {
                admin_settings.chatter.push((room, level));
            }
        }
        let changes = &mut admin_settings.channel_changes;
        let moved: Vec<_> = changes
            .extract_if(.., |change| change.origin == self.from.origin)
            .collect();
        for mut change in moved {
            change.origin = self.to.clone();
            if !changes.iter().any(|other| {
                other.origin == self.to && other.channel.is_called(&change.channel.name)
            }) {
                changes.push(change);
            }
        }
        store.save_admin_settings(&admin_settings).await
    }
}

//! The rolls and claims that a player has left, which characters from one address share.

use std::time::Duration;

use super::rules::{Allowance, Holder};
use crate::engine::{Context, Handled};
use crate::game::{Character, Time};
use crate::store::Reads;

pub struct Allowances(Vec<(Holder, Allowance)>);

impl Allowances {
    pub async fn of(cx: &mut Context<'_, impl Reads>, hero: &Character) -> Handled<Self> {
        let mut holders = vec![Holder::Person(hero.id())];
        holders.extend(cx.rationed_addresses(hero).into_iter().map(Holder::Address));
        let mut allowances = Vec::new();
        for holder in holders {
            let allowance = cx.store.reader().allowance(&holder).await?;
            allowances.push((holder, allowance));
        }
        Ok(Self(allowances))
    }

    /// How many rolls are left, or else the wait for the next.
    pub fn rolls_left(&self, per_hour: i64, now: Time) -> Result<i64, Duration> {
        let each = || {
            self.0
                .iter()
                .map(|(_, allowance)| allowance.rolls_left(per_hour, now))
        };
        match each().filter_map(Result::err).max() {
            Some(wait) => Err(wait),
            None => Ok(each().flatten().min().unwrap_or(per_hour)),
        }
    }

    pub fn claim_wait(&self, now: Time) -> Option<Duration> {
        self.0
            .iter()
            .filter_map(|(_, allowance)| allowance.claim_wait(now))
            .max()
    }

    pub async fn spend(self, cx: &mut Context<'_>, spend: impl Fn(&mut Allowance)) -> Handled {
        for (holder, mut allowance) in self.0 {
            spend(&mut allowance);
            cx.store.save_allowance(&holder, &allowance).await?;
        }
        Ok(())
    }
}

//! The messages for a quest, from departure to return.

use serde::{Deserialize, Serialize};

use super::rules::{Companion, Quest};
use crate::engine::{RenderedEntry, Tense};
use crate::features::collection::rarity_name;
use crate::game::{Character, HOUR, Health, Juice, Rules};
use crate::store::Entry;
use crate::text::fight::styled;
use crate::text::{Arg, Msg, msg};

/// An entry of the chronicle. Stored as JSON: do not rename fields or variants.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Happening {
    Quest(Box<Quest>),
}

pub fn render_entry(entry: &Entry, hero: Arg, tense: Tense) -> Option<RenderedEntry> {
    let Happening::Quest(quest) = entry.read()?;
    let text = match tense {
        Tense::Present => homecoming(hero, &quest),
        Tense::Past if quest.own.fellows.is_empty() => {
            past_quest(hero, &quest).variant(quest.wording)
        }
        Tense::Past => {
            let told = past_quest(hero, &quest).variant(quest.wording);
            msg!(
                chronicle.in_company,
                told,
                count = quest.own.fellows.len() + 1
            )
        }
    };
    Some(RenderedEntry {
        text,
        colour: if quest.is_survived() { "quest" } else { "kill" },
    })
}

/// The quest that an entry of the chronicle tells of, if it tells of one.
pub fn quest_in(entry: &Entry) -> Option<Quest> {
    entry.read().map(|Happening::Quest(quest)| *quest)
}

pub fn about_parties(rules: &Rules) -> Option<Msg> {
    (rules.party_size > 1).then(|| {
        msg!(
            help.about_parties,
            time = rules.party_join_time,
            most = rules.party_size
        )
    })
}

fn danger(quest: &Quest) -> Msg {
    let risk = quest.own.risk;
    match risk {
        ..2 => msg!(quest.risk_tiny),
        2..10 => msg!(quest.risk_low, risk),
        10..20 => msg!(quest.risk_some, risk),
        20..35 => msg!(quest.risk_fair, risk),
        _ => msg!(quest.risk_high, risk),
    }
}

pub fn departure(hero: &Character, quest: &Quest) -> Msg {
    msg!(
        quest.depart,
        hero = styled(hero),
        place = &quest.place.name,
        time = HOUR * quest.hours as u32,
        danger = danger(quest)
    )
    .variant(quest.wording)
}

pub fn joining(hero: &Character, leader: &Character, quest: &Quest) -> Msg {
    msg!(
        party.joins,
        hero = styled(hero),
        nick = &leader.person.nick,
        place = &quest.place.name,
        risk = quest.own.risk
    )
    .variant((hero.id().0 * 3 + hero.quests_taken) as usize)
}

fn deed(quest: &Quest, hour: usize) -> Msg {
    msg!(quest.deeds, foe = quest.foe(hour)).variant(quest.wording)
}

fn keepsake(quest: &Quest) -> Arg {
    match quest.find() {
        Some(find) => Arg::from(&find.name),
        None => msg!(quest.keepsakes).variant(quest.wording).into(),
    }
}

fn past_quest(hero: Arg, quest: &Quest) -> Msg {
    let hour = quest.encounters.len();
    let place = &quest.place.name;
    let deed = deed(quest, hour);
    let keepsake = keepsake(quest);
    match (quest.purse(), quest.find()) {
        (None, _) if quest.own.is_carried => {
            msg!(chronicle.carried, hero, place, foe = quest.foe(hour))
        }
        (None, _) => msg!(chronicle.fallen, hero, place, foe = quest.foe(hour), hour),
        (Some(amount), Some(find)) => msg!(
            chronicle.found,
            amount,
            hero,
            place,
            keepsake,
            rarity = rarity_name(find.rarity)
        ),
        (Some(Juice::ZERO), None) => msg!(chronicle.unpaid, hero, place, keepsake),
        (Some(amount), None) => msg!(chronicle.home, hero, place, deed, amount, keepsake),
    }
}

pub fn homecoming(hero: Arg, quest: &Quest) -> Msg {
    let hour = quest.encounters.len();
    let place = &quest.place.name;
    let Some(amount) = quest.purse() else {
        let foe = quest.foe(hour);
        return if quest.own.is_carried {
            msg!(party.carried_alone, hero, place, foe, hour)
        } else {
            msg!(quest.fallen, hero, place, foe, hour).variant(quest.wording)
        };
    };
    let keepsake = keepsake(quest);
    let home = msg!(
        quest.home,
        hero,
        place,
        deed = deed(quest, hour),
        amount,
        keepsake
    )
    .variant(quest.wording);
    match quest.find() {
        Some(find) => msg!(
            keepsakes.found,
            home,
            rarity = rarity_name(find.rarity),
            text = &find.text
        ),
        None => home,
    }
}

/// One line for a whole party. `quest` is any member's part.
pub fn party_homecoming(party: &[(Character, Quest)], quest: &Quest) -> Msg {
    let place = &quest.place.name;
    let hour = quest.party_hours.max(1);
    if party.iter().all(|(hero, _)| hero.is_dead()) {
        let list = Arg::list(party.iter().map(|(hero, _)| &hero.person.nick));
        return msg!(party.lost, place, foe = quest.foe(hour), list);
    }
    let shares = party.iter().map(|(hero, part)| {
        let nick = &hero.person.nick;
        let share = match (part.purse(), part.find()) {
            (Some(amount), Some(find)) => {
                msg!(
                    party.share_found,
                    nick,
                    amount,
                    keepsake = &find.name,
                    rarity = rarity_name(find.rarity)
                )
            }
            (Some(amount), None) => msg!(party.share, nick, amount),
            (None, _) if part.own.is_carried => {
                msg!(party.carried, nick).variant(quest.wording + hero.id().0 as usize)
            }
            (None, _) => msg!(party.dead, nick),
        };
        share.with_own_words(hero)
    });
    msg!(
        party.home,
        place,
        deed = deed(quest, hour),
        shares = Arg::joined(shares, "; ")
    )
    .variant(quest.wording)
}

/// The quest hour by hour.
pub fn hours(quest: &Quest) -> Arg {
    Arg::sentences(
        quest
            .encounters
            .iter()
            .zip(1..)
            .map(|(fight, hour)| match fight.health_left {
                Health::ZERO => msg!(journal.hour_lost, hour, foe = quest.foe(hour)),
                health => msg!(
                    journal.hour_won,
                    hour,
                    foe = quest.foe(hour),
                    amount = fight.loot,
                    health
                ),
            }),
    )
}

/// How another member fared.
pub fn fellow(name: Arg, fellow: &Companion, quest: &Quest) -> Msg {
    match fellow.fell {
        Some(hour) => msg!(
            journal.fellow_fell,
            name,
            foe = quest.foe(hour),
            hour = hour as i64 + fellow.missed_hours
        ),
        None => msg!(journal.fellow_stood, name),
    }
}

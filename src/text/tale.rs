//! Tells quests and other happenings, from the theme's places and foes.

use super::{Arg, Msg, msg};
use crate::game::quest::Quest;
use crate::game::{HOUR, Happening, Health};

fn place(quest: &Quest) -> Msg {
    msg!(quest.places).variant(quest.tale)
}

/// `hour` counts from one.
pub fn foe(tale: usize, hour: usize) -> Msg {
    msg!(quest.foes).variant(tale * 9 + hour)
}

pub fn departure(hero: &str, quest: &Quest, risk: i64) -> Msg {
    let danger = match risk {
        ..2 => msg!(quest.risk_tiny),
        2..10 => msg!(quest.risk_low, risk),
        10..35 => msg!(quest.risk_fair, risk),
        _ => msg!(quest.risk_high, risk),
    };
    msg!(
        quest.depart,
        hero,
        place = place(quest),
        time = HOUR * quest.hours as u32,
        danger
    )
    .variant(quest.tale)
}

/// `other` names the victim of a kill, where they may be named.
pub fn happening(hero: &str, happening: &Happening, other: Option<&str>) -> Msg {
    match happening {
        &Happening::Trained { stat, value, level } => msg!(train.done, hero, stat, value, level),
        Happening::Quest(quest) => homecoming(hero, quest),
        Happening::Relic { name } => msg!(relics.claimed, nick = hero, name),
        &Happening::Kill { juice, .. } => {
            let foe = other.map_or_else(|| msg!(journal.stranger).into(), Arg::from);
            msg!(journal.kill, hero, foe, amount = juice)
        }
    }
}

pub fn homecoming(hero: &str, quest: &Quest) -> Msg {
    let hour = quest.encounters.len();
    let place = place(quest);
    let foe = foe(quest.tale, hour);
    let told = match quest.purse() {
        Some(amount) => {
            let deed = msg!(quest.deeds, foe).variant(quest.tale);
            msg!(
                quest.home,
                hero,
                place,
                deed,
                amount,
                keepsake = msg!(quest.keepsakes).variant(quest.tale)
            )
        }
        None => msg!(quest.fallen, hero, place, foe, hour),
    };
    told.variant(quest.tale)
}

/// The quest hour by hour.
pub fn hours(quest: &Quest) -> Arg {
    Arg::sentences(
        quest
            .encounters
            .iter()
            .zip(1..)
            .map(|(fight, hour)| match fight.health_left {
                Health::ZERO => msg!(journal.hour_lost, hour, foe = foe(quest.tale, hour)),
                health => msg!(
                    journal.hour_won,
                    hour,
                    foe = foe(quest.tale, hour),
                    amount = fight.loot,
                    health
                ),
            }),
    )
}

//! Turns the rules' refusals into messages.

use super::{Msg, msg};
use crate::game::Refusal;

impl From<Refusal> for Msg {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::OptedOut => msg!(account.opted_out),
            Refusal::Duelling(foe) => msg!(brawl.busy, foe),
            Refusal::TargetOptedOut(nick) => msg!(general.not_playing, nick),
            Refusal::TargetDuelling(nick) => msg!(brawl.target_busy, nick),
            Refusal::TargetSheltered(nick, level) => msg!(refuse.target_sheltered, nick, level),
            Refusal::QueueFull(most) => msg!(refuse.queue_full, most),
            Refusal::Dead => msg!(refuse.dead),
            Refusal::Alive => msg!(refuse.alive),
            Refusal::Away(left) => msg!(refuse.questing, left),
            Refusal::Cooldown(left) => msg!(refuse.cooldown, left),
            Refusal::Fightlag(left) => msg!(refuse.fightlag, left),
            Refusal::OwnSelf => msg!(refuse.own_self),
            Refusal::TargetDead(nick) => msg!(refuse.target_dead, nick),
            Refusal::TargetAway(nick) => msg!(refuse.target_questing, nick),
            Refusal::TargetShielded(nick, left) => msg!(refuse.target_shielded, nick, left),
            Refusal::NoBounty(nick, left) => msg!(refuse.no_bounty, nick, left),
            Refusal::TooPoor { cost, purse } => msg!(refuse.too_poor, cost, purse),
            Refusal::RezTooDear {
                cost,
                purse,
                free_in,
            } => {
                msg!(refuse.rez_too_dear, cost, purse, left = free_in)
            }
            Refusal::Unhurt => msg!(refuse.unhurt),
            Refusal::Training(stat, left) => msg!(refuse.training, stat, left),
            Refusal::Mastered(stat) => msg!(refuse.mastered, stat),
            Refusal::Monster => msg!(refuse.monster),
            Refusal::TooLong { length, limit } => msg!(refuse.too_long, length, limit),
        }
    }
}

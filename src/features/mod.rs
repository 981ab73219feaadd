//! The features, and the one list of them.

pub mod account;
pub mod admin;
pub mod advice;
pub mod boss;
pub mod brawls;
pub mod cards;
pub mod chronicle;
pub mod collection;
pub mod combat;
pub mod debug;
pub mod deeds;
pub mod first_command;
pub mod first_steps;
pub mod fortunes;
pub mod garden;
pub mod greetings;
pub mod help;
pub mod madlibs;
pub mod moderation;
pub mod monsters;
pub mod quests;
pub mod ranking;
pub mod recap;
pub mod relics;
pub mod retirement;
pub mod seasons;
pub mod sheet;
pub mod tales;
pub mod training;
pub mod visits;
pub mod words;

use crate::engine::Feature;

/// Features are configured, hear events, and have their commands and pages listed in this order.
pub static FEATURES: &[&dyn Feature] = &[
    &advice::Advice,
    &sheet::Sheet,
    &training::Trainings,
    &combat::Combat,
    &quests::Quests,
    &chronicle::Chronicle,
    &ranking::Ranking,
    &monsters::Monsters,
    &words::Words,
    &account::Accounts,
    &admin::Admin,
    &moderation::Moderation,
    &boss::Bosses,
    &seasons::Seasons,
    &brawls::Brawls,
    &madlibs::Madlibs,
    &cards::Cards,
    &relics::Relics,
    &collection::Collection,
    &tales::Tales,
    &fortunes::Fortunes,
    &garden::Garden,
    &first_command::FirstCommand,
    &first_steps::FirstSteps,
    &visits::Visits,
    &recap::Recap,
    // Deeds must come after every feature that registers a measure.
    &deeds::Deeds,
    &retirement::Retirement,
    &greetings::Greetings,
    &help::Help,
    &debug::Debugging,
];

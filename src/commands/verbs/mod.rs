//! The handlers, a file per topic.

pub mod account;
pub mod admin;
pub mod admin_set;
pub mod advice;
pub mod brawl;
pub mod cards;
pub mod debug;
pub mod fight;
pub mod help;
pub mod madlibs;
pub mod monster;
pub mod password;
pub mod quest;
pub mod relics;
pub mod sheet;
pub mod train;
pub mod words;

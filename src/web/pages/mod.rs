//! The pages that people read.

pub mod brawls;
pub mod guide;
pub mod home;
pub mod player;
pub mod tavern;

//! The site's HTML pages, other than those that features add.

pub mod directory;
pub mod home;
pub mod player;
pub mod stories;

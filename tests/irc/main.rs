//! The real program from outside: over a scripted server, and in the ignored tests over real ones.

#[path = "../support/mod.rs"]
mod support;

mod bad_files;
mod brawls;
mod command_line;
mod connecting;
mod crashes;
mod crashes_together;
mod delivery;
mod handover;
mod importing;
mod languages;
mod lines;
mod logging_in;
mod loss;
mod moving;
mod operating;
mod pacing;
mod playing;
mod real_accounts;
mod real_browser;
mod real_channels;
mod real_flood;
mod real_game;
mod real_monsters;
mod real_networks;
mod real_ownership;
mod real_reach;
mod real_site;
mod real_tavern;
mod roster;
mod several;
mod site;
mod site_faults;
mod site_pages;
mod site_play;
mod site_privacy;
mod site_sign_in;
mod storage;

//! The brawls' SQL.

mod boards;
mod bouts;
mod people;
mod records;
mod timer;

pub use boards::Period;
pub use records::Brawl;
pub use timer::BrawlTimer;

//! The rules of tales. State, the time and dice go in, and outcomes come out.

mod picking;
mod question;
mod tale;

pub use picking::{HOLD, History, RETURNS_TO_LEAVER, SAGA_EVERY, least_recent, pick_own};
pub use question::{Answered, CHOICES, PASSED_CHOICES, Question, TalePlace, number_in};
pub use tale::{Choice, Landmark, Line, Outcome, Tale};

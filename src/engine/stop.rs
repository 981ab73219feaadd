//! The ways in which a step can stop short. Whichever it is, the step's changes and replies are undone.

use std::pin::Pin;

use super::job::Job;
use crate::game::Refusal;
use crate::store::Fault;
use crate::text::Msg;

/// What a command lacks. It runs again from the start once that has come.
pub enum Wait {
    Whois,
    Job(Job),
}

pub enum Stop {
    /// The player is told why, and what to do next.
    Refused(Msg),
    /// A refusal by the rules, of a command that was well formed.
    Ruled(Msg),
    /// The player is shown how the command is typed.
    Usage,
    /// It is logged, and the player hears that nothing changed.
    Fault(Fault),
    Wait(Wait),
    Silence,
}

pub type Handled<T = ()> = Result<T, Stop>;

/// An `async fn` behind a function pointer.
pub type Handling<'a> = Pin<Box<dyn Future<Output = Handled> + 'a>>;

impl From<Msg> for Stop {
    fn from(msg: Msg) -> Self {
        Self::Refused(msg)
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Ruled(refusal.into())
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

//! The ways in which a step can end early. Each of them undoes the step's changes and replies.

use std::pin::Pin;

use super::job::Job;
use crate::game::Refusal;
use crate::store::Fault;
use crate::text::Msg;

/// What a command is waiting for. The command runs again from the start once that arrives.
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
    /// The fault is logged, and the player is told that nothing changed.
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

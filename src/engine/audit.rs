//! Builds and writes entries of the admin log.

use std::fmt::Display;

use super::context::Context;
use super::stop::Handled;
use crate::store::AdminAction;

/// Starts a log entry, as in `audit("rename").about(name).change(old, new).log(cx)`.
pub fn audit(verb: &str) -> AdminAction {
    AdminAction {
        verb: verb.into(),
        ..AdminAction::default()
    }
}

impl AdminAction {
    /// Names the target. If that person is later erased, the entry's details are erased too.
    pub fn about(self, target: impl Display) -> Self {
        Self {
            target: target.to_string(),
            ..self
        }
    }

    pub fn detail(self, detail: impl Display) -> Self {
        Self {
            detail: detail.to_string(),
            ..self
        }
    }

    pub fn change(self, old: impl Display, new: impl Display) -> Self {
        Self {
            old_value: old.to_string(),
            new_value: new.to_string(),
            ..self
        }
    }

    /// Writes the entry to the log, under the actor's name.
    pub async fn log(self, cx: &mut Context<'_>) -> Handled {
        let action = Self {
            at: cx.now.0,
            nick: cx.nick().to_string(),
            identity: cx.actor().subject(),
            ..self
        };
        Ok(cx.store.log_admin_action(&action).await?)
    }
}

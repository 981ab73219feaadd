//! The record of what admins have done.

use sqlx::{query, query_as};

use super::fault::Result;
use super::{Reader, Store};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AdminAction {
    /// Zero until the action is logged.
    pub id: i64,
    pub at: i64,
    pub nick: String,
    /// The account or address that gave the actor admin rights.
    pub identity: String,
    pub verb: String,
    /// The name or the mask that the action was about, if any.
    pub target: String,
    pub detail: String,
    pub old_value: String,
    pub new_value: String,
}

impl Reader {
    /// The most recent actions, latest first.
    pub async fn admin_actions(&mut self, limit: i64) -> Result<Vec<AdminAction>> {
        let latest = query_as!(
            AdminAction,
            "SELECT id, at, nick, identity, verb, target, detail, old_value, new_value FROM admin_log ORDER BY id DESC LIMIT ?",
            limit
        );
        Ok(latest.fetch_all(self.db()).await?)
    }
}

impl Store {
    pub async fn amend_admin_action(&mut self, action: &AdminAction) -> Result<()> {
        self.execute(query!(
            "UPDATE admin_log SET nick = ?, identity = ?, verb = ?, target = ?, detail = ?, old_value = ?, new_value = ? WHERE id = ?",
            action.nick, action.identity, action.verb, action.target, action.detail, action.old_value, action.new_value, action.id
        )).await
    }

    pub async fn log_admin_action(&mut self, action: &AdminAction) -> Result<()> {
        self.execute(query!(
            "INSERT INTO admin_log (at, nick, identity, verb, target, detail, old_value, new_value) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            action.at,
            action.nick,
            action.identity,
            action.verb, action.target, action.detail,
            action.old_value,
            action.new_value
        )).await
    }
}

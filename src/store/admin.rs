//! The record of what admins have done.

use sqlx::{query, query_as};

use super::fault::Result;
use super::{Reader, Store};

#[derive(Clone, Debug, PartialEq)]
pub struct AdminAction {
    /// Zero until it is logged.
    pub id: i64,
    pub at: i64,
    pub nick: String,
    /// The account or address that made them an admin.
    pub identity: String,
    pub action: String,
    pub old_value: String,
    pub new_value: String,
}

impl Reader {
    /// Latest first.
    pub async fn admin_actions(&mut self, limit: i64) -> Result<Vec<AdminAction>> {
        let latest = query_as!(
            AdminAction,
            "SELECT id, at, nick, identity, action, old_value, new_value FROM admin_log ORDER BY id DESC LIMIT ?",
            limit
        );
        Ok(latest.fetch_all(self.db()).await?)
    }
}

impl Store {
    pub async fn amend_admin_action(&mut self, action: &AdminAction) -> Result<()> {
        query!(
            "UPDATE admin_log SET nick = ?, identity = ?, action = ?, old_value = ?, new_value = ? WHERE id = ?",
            action.nick, action.identity, action.action, action.old_value, action.new_value, action.id
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    pub async fn log_admin_action(&mut self, action: &AdminAction) -> Result<()> {
        query!(
            "INSERT INTO admin_log (at, nick, identity, action, old_value, new_value) VALUES (?, ?, ?, ?, ?, ?)",
            action.at,
            action.nick,
            action.identity,
            action.action,
            action.old_value,
            action.new_value
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }
}

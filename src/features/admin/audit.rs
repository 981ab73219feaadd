//! The log that every admin command leaves, and `!admin log`.

use crate::engine::{Context, Handled, ReadContext};
use crate::game::Time;
use crate::store::AdminAction;
use crate::text::{msg, quoted};

const ROWS: i64 = 5;

pub async fn audit(
    cx: &mut Context<'_>,
    action: &str,
    old_value: &str,
    new_value: &str,
) -> Handled {
    let action = AdminAction {
        at: cx.now.0,
        nick: cx.nick().to_string(),
        identity: cx.actor().subject(),
        action: action.into(),
        old_value: old_value.into(),
        new_value: new_value.into(),
    };
    Ok(cx.store.log_admin_action(&action).await?)
}

pub async fn log(cx: &mut ReadContext<'_>) -> Handled {
    let actions = cx.store.admin_actions(ROWS).await?;
    if actions.is_empty() {
        cx.answer(msg!(admin.log_empty));
    }
    for AdminAction {
        at,
        nick,
        action,
        old_value,
        new_value,
        ..
    } in actions
    {
        let when = Time(at).date().format("%Y-%m-%d %H:%M").to_string();
        let nick = cx.settings.listed(&nick);
        cx.row(match (old_value.as_str(), new_value.as_str()) {
            ("", "") => msg!(admin.log_row, when, nick, action),
            (old, new) => msg!(
                admin.log_change,
                when,
                nick,
                action,
                old = quoted(old),
                new = quoted(new)
            ),
        });
    }
    Ok(())
}

//! The log that every admin command leaves, and `!admin log`.

use crate::chat::{Origin, Shape};
use crate::engine::{Context, Handled, ReadContext, split};
use crate::game::Time;
use crate::store::{AdminAction, ERASED};
use crate::text::{msg, quoted};

const ROWS: i64 = 5;
/// The actions whose second word is a name or a mask.
const ABOUT_SOMEONE: [&str; 14] = [
    "set",
    "confirm",
    "restore",
    "delete",
    "rename",
    "merge",
    "wipe",
    "whois",
    "ban",
    "unban",
    "brawlban",
    "brawlunban",
    "ignore",
    "unignore",
];

pub async fn audit(
    cx: &mut Context<'_>,
    action: &str,
    old_value: &str,
    new_value: &str,
) -> Handled {
    let action = AdminAction {
        id: 0,
        at: cx.now.0,
        nick: cx.nick().to_string(),
        identity: cx.actor().subject(),
        action: action.into(),
        old_value: old_value.into(),
        new_value: new_value.into(),
    };
    Ok(cx.store.log_admin_action(&action).await?)
}

/// In private, since it shows addresses and filtered words.
pub async fn log(cx: &mut ReadContext<'_>) -> Handled {
    let actions = cx.store.admin_actions(ROWS).await?;
    if actions.is_empty() {
        cx.say_privately(msg!(admin.log_empty));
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
        let row = match (old_value.as_str(), new_value.as_str()) {
            ("", "") => msg!(admin.log_row, when, nick, action),
            (old, new) => msg!(
                admin.log_change,
                when,
                nick,
                action,
                old = quoted(old),
                new = quoted(new)
            ),
        };
        cx.say_privately(row).shape = Shape::Row;
    }
    Ok(())
}

/// Takes someone out of the log, under these names and any that they had before, and these accounts and addresses.
/// What was done, and when, stays.
pub async fn scrub_log(cx: &mut Context<'_>, names: Vec<String>, subjects: &[&str]) -> Handled {
    let (origin, _) = Origin::of_character(names.first().map_or("", String::as_str));
    let casemapping = cx.roster.casemapping(&origin);
    let fold = |text: &str| casemapping.fold(&text.to_lowercase());
    let mut names: Vec<_> = names.iter().map(|name| fold(name)).collect();
    let subjects: Vec<_> = subjects.iter().map(|subject| fold(subject)).collect();
    let is_theirs = |text: &str| {
        let last = fold(text.rsplit([' ', '!']).next().unwrap_or_default());
        let host = last.strip_prefix('*').filter(|host| host.starts_with('@'));
        subjects.iter().any(|subject| {
            *subject == last
                || subject.strip_prefix("account:") == Some(&last)
                || host.is_some_and(|host| subject.ends_with(host))
        })
    };
    for logged in cx.store.admin_actions(i64::MAX).await? {
        let mut action = logged.clone();
        let (verb, rest) = split(&logged.action);
        if ["rename", "merge"].contains(&verb) && names.contains(&fold(&logged.new_value)) {
            names.push(fold(&logged.old_value));
        }
        let starts_with_name = |text: &str| {
            let first = text.split([' ', '!']).next().unwrap_or_default();
            names.contains(&fold(first))
        };
        let values = [&logged.old_value, &logged.new_value];
        let is_about_them =
            ABOUT_SOMEONE.contains(&verb) && (starts_with_name(rest) || is_theirs(split(rest).0));
        if is_about_them {
            action.action = format!("{verb} {ERASED}");
        }
        if is_about_them
            || values
                .iter()
                .any(|value| is_theirs(value) || (verb == "brawl" && starts_with_name(value)))
        {
            action.old_value.clear();
            action.new_value.clear();
        }
        if is_theirs(&logged.identity) {
            action.nick = ERASED.into();
            action.identity.clear();
        }
        if action != logged {
            cx.store.amend_admin_action(&action).await?;
        }
    }
    Ok(())
}

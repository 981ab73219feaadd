//! `!admin log`, and removing an erased person from the log.

use crate::chat::{Origin, Shape};
use crate::engine::{Context, Handled, ReadContext};
use crate::game::Time;
use crate::store::{AdminAction, ERASED};
use crate::text::{Arg, msg, quoted};

const ROWS: i64 = 5;

/// The verbs whose old and new values begin with a name. Elsewhere a value such as `off` only looks like a nick.
const NAMING_VERBS: [&str; 3] = ["rename", "merge", "brawl"];

/// Replies in private, since the log shows addresses and filtered words.
pub async fn log(cx: &mut ReadContext<'_>) -> Handled {
    let actions = cx.store.admin_actions(ROWS).await?;
    if actions.is_empty() {
        cx.say_privately(msg!(admin.log_empty));
    }
    for AdminAction {
        at,
        nick,
        verb,
        target,
        detail,
        old_value,
        new_value,
        ..
    } in actions
    {
        let when = Arg::DateAndTime(Time(at));
        let zone = Arg::ZoneAt(Time(at));
        let nick = cx.settings.listed(&nick);
        let action = Arg::sentences(
            [verb, target, detail]
                .into_iter()
                .filter(|part| !part.is_empty()),
        );
        let row = match (old_value.as_str(), new_value.as_str()) {
            ("", "") => msg!(admin.log_row, when, zone, nick, action),
            (old, new) => msg!(
                admin.log_change,
                when,
                zone,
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

/// Removes someone from the log, matching `names`, their earlier names, and the accounts and addresses in `subjects`.
/// Each entry keeps its verb and its time.
pub async fn scrub_log(
    cx: &mut Context<'_>,
    origin: &Origin,
    names: Vec<String>,
    subjects: &[&str],
) -> Handled {
    let casemapping = cx.roster.casemapping(origin);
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
        if ["rename", "merge"].contains(&logged.verb.as_str())
            && names.contains(&fold(&logged.new_value))
        {
            names.push(fold(&logged.old_value));
        }
        let means_them = |text: &str| {
            let first = text.split([' ', '!']).next().unwrap_or_default();
            names.contains(&fold(first)) || is_theirs(text)
        };
        let is_about_them = means_them(&logged.target);
        if is_about_them {
            action.target = ERASED.into();
            action.detail.clear();
        }
        let is_in_values = NAMING_VERBS.contains(&logged.verb.as_str())
            && (means_them(&logged.old_value) || means_them(&logged.new_value));
        if is_about_them || is_in_values {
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

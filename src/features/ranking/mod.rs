//! `top`: who is highest.

use crate::engine::{Command, Handled, ReadContext, Who, command};
use crate::text::{Arg, msg};

const TOP: i64 = 10;

pub const COMMANDS: &[Command] = &[command! {
    name: "top", topic: Basics, help: help.top, reads: top,
    who: Who::Anyone, is_short: true, synonyms: &["leaderboard", "rank", "ranking"],
}];

async fn top(cx: &mut ReadContext<'_>) -> Handled {
    let best = cx.store.ranking(0, TOP).await?;
    if best.is_empty() {
        return Err(msg!(sheet.top_empty).into());
    }
    let places = best.iter().zip(1_i64..).map(|(hero, rank)| {
        let name = cx.settings.listed(&hero.name);
        msg!(sheet.top_entry, rank, name, level = hero.level)
    });
    cx.say(msg!(sheet.top, list = Arg::list(places)));
    Ok(())
}

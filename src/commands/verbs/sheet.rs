//! `stats`, `profile` and `top`.

use crate::commands::turn::{Handled, Turn};
use crate::text::{Arg, msg, player_path, sheet};

const TOP: i64 = 10;

pub async fn stats(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.subject().await?;
    turn.say(sheet::stats(&hero, turn.rules, turn.now));
    Ok(())
}

pub async fn profile(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.subject().await?;
    let site = turn
        .settings
        .public_url
        .as_ref()
        .filter(|_| hero.person.has_played);
    let link = site.map(|site| Arg::from(format!("{site}{}", player_path(&hero.person.name))));
    turn.say(Arg::fields(
        sheet::profile(&hero).into_iter().map(Arg::from).chain(link),
    ));
    Ok(())
}

pub async fn top(turn: &mut Turn<'_>) -> Handled {
    let best = turn.store.ranking(0, TOP).await?;
    if best.is_empty() {
        return Err(msg!(sheet.top_empty).into());
    }
    let places = best.iter().zip(1_i64..).map(|(hero, rank)| {
        msg!(
            sheet.top_entry,
            rank,
            name = turn.settings.listed(&hero.person.name),
            level = hero.level
        )
    });
    turn.say(msg!(sheet.top, list = Arg::list(places)));
    Ok(())
}

//! `!debug`.

use super::admin::{audit, switch};
use crate::commands::turn::{Handled, Stop, Turn};
use crate::text::msg;

pub async fn debug(turn: &mut Turn<'_>) -> Handled {
    let is_on = turn
        .switches
        .debuggers
        .iter()
        .any(|identity| turn.sender.answers_to(identity));
    match turn.args.next().map(str::to_lowercase).as_deref() {
        None => {
            turn.answer(if is_on {
                msg!(debug.is_on)
            } else {
                msg!(debug.is_off)
            });
            Ok(())
        }
        Some("on") => set(turn, is_on, true).await,
        Some("off") => set(turn, is_on, false).await,
        Some("status") => status(turn).await,
        Some("brawls") if turn.settings.brawls.enabled => {
            super::brawl::arbitration::report(turn).await
        }
        Some(_) => Err(Stop::Usage),
    }
}

async fn set(turn: &mut Turn<'_>, was_on: bool, on: bool) -> Handled {
    let mut switches = turn.switches.clone();
    switches
        .debuggers
        .retain(|identity| !turn.sender.answers_to(identity));
    switches
        .debuggers
        .extend(on.then(|| turn.sender.identity()));
    switch(turn, switches).await?;
    let word = |on| if on { "on" } else { "off" };
    audit(turn, "debug".into(), word(was_on), word(on)).await?;
    turn.answer(if on {
        msg!(debug.is_on)
    } else {
        msg!(debug.is_off)
    });
    Ok(())
}

async fn status(turn: &mut Turn<'_>) -> Handled {
    let census = turn.store.census().await?;
    turn.answer(msg!(
        debug.status,
        uptime = turn.now.since(turn.started),
        lag = turn.vitals.lag_ms.get(),
        queue = turn.vitals.queue_depth.get(),
        present = turn.roster.players(),
        characters = census.characters,
        timers = census.timers,
        kib = census.bytes / 1024,
    ));
    Ok(())
}

//! Looking at relics: `relics` and `collectors`.

use super::rules::named;
use super::text;
use crate::engine::{Handled, Page, ReadContext};
use crate::text::{Arg, msg, quoted};

pub const RELICS_A_PAGE: usize = 24;
const COLLECTORS: i64 = 10;

pub async fn relics(cx: &mut ReadContext<'_>) -> Handled {
    let set = cx.settings.relic_set();
    let text = cx.args().0;
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        let found = named(set.all(), text, &cx.rules.grammar)
            .ok_or_else(|| msg!(relics.unknown, text = quoted(text)))?;
        cx.say(text::card(found, set));
        return Ok(());
    }
    let current: Vec<_> = set.current().collect();
    let page = Page::of(cx.args().next(), current.len(), RELICS_A_PAGE)?;
    let entries = page.take(&current).map(|found| {
        msg!(
            relics.entry,
            name = &found.name,
            odds = text::odds(found, set)
        )
    });
    cx.say(msg!(
        relics.set,
        list = Arg::fields(entries.chain(page.note()))
    ));
    Ok(())
}

pub async fn collectors(cx: &mut ReadContext<'_>) -> Handled {
    let set = cx.settings.relic_set().clone();
    let best = cx
        .read_in_background(async move |reader| reader.collectors(&set, COLLECTORS).await)
        .await?;
    if best.is_empty() {
        return Err(msg!(relics.no_collectors).into());
    }
    let places = best.iter().zip(1_i64..).map(|(collector, rank)| {
        let name = cx.settings.listed(&collector.name);
        msg!(
            relics.collector,
            rank,
            name,
            score = collector.score,
            kinds = collector.kinds
        )
    });
    cx.say(msg!(relics.collectors, list = Arg::list(places)));
    Ok(())
}

//! `!q` alone: what is worth doing right now. Every command that it suggests would be accepted, in any order.

mod tips;

use crate::engine::{BASICS, Command, Context, Feature, Handled, ReadContext, Urgency, command};
use crate::game::{Character, Juice, RezPrice};
use crate::text::{Arg, Msg, msg};

const COMMANDS: &[Command] = &[command! {
    name: "", topic: BASICS, help: help.advice, writes: advise,
    is_on_web: true,
}];

pub struct Advice;

impl Feature for Advice {
    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }
}

async fn advise(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    // On the site, the features' panels show these.
    let features = cx
        .settings
        .features()
        .iter()
        .filter(|_| cx.request().browser.is_none());
    for feature in features.collect::<Vec<_>>() {
        for line in feature.headlines(cx, &hero).await? {
            cx.answer(line);
        }
    }
    suggest(&mut cx.reading(), hero).await
}

async fn suggest(cx: &mut ReadContext<'_>, hero: Character) -> Handled {
    let mut others = Vec::new();
    for feature in cx.settings.features() {
        others.extend(feature.tips(cx, &hero).await?);
    }
    let advice = if let Some(tip) = others.iter().find(|tip| tip.urgency == Urgency::Waiting) {
        tip.text.clone()
    } else if hero.is_dead() {
        rez_tip(cx, &hero)
    } else if cx.request().browser.is_some() {
        for tip in tips::for_hero(cx, &hero, others).await? {
            cx.answer(tip.with_own_words(&hero));
        }
        return Ok(());
    } else {
        msg!(
            advice.tips,
            tips = Arg::fields(tips::for_hero(cx, &hero, others).await?)
        )
    };
    cx.answer(advice.with_own_words(&hero));
    Ok(())
}

fn rez_tip(cx: &ReadContext<'_>, hero: &Character) -> Msg {
    let purse = hero.juice;
    match hero.rez_price(cx.rules, cx.now) {
        RezPrice::Waived | RezPrice::Daily(Juice::ZERO) => msg!(advice.rez_free),
        RezPrice::Daily(cost) if cost > purse => msg!(advice.rez_owing, cost, purse),
        RezPrice::Daily(cost) => msg!(advice.rez_share, cost, purse),
        RezPrice::Full {
            cost,
            daily_in: left,
        } if cost > purse => msg!(advice.rez_wait, cost, purse, left),
        RezPrice::Full {
            cost,
            daily_in: left,
        } => msg!(advice.rez_paid, cost, purse, left),
    }
}

//! `retire`: starting over, for stars.

use crate::chat::Tone;
use crate::engine::{Command, Context, Handled, Stop, command};
use crate::game::{Character, Event, Refusal, Sight};
use crate::store::Loss;
use crate::text::{Msg, msg, sheet, tale};

pub const COMMANDS: &[Command] = &[command! {
    name: "retire", topic: Quests, help: help.retire, writes: retire,
    usage: "[yes]", synonyms: &["prestige"], is_lasting: true,
    when: Some(|settings| settings.rules.retire_level > 0),
}];

async fn retire(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    match cx.args().rest().to_lowercase().as_str() {
        "yes" => {}
        "" => return offer(cx, hero).await,
        _ => return Err(Stop::Usage),
    }
    let old = hero.clone();
    let stars = hero.retire(cx.rules, cx.now)?;
    cx.save(&old).await?;
    cx.store
        .archive(old.id(), Loss::Retirement { stars }, cx.now)
        .await?;
    cx.save(&hero).await?;
    cx.store.add_to_fame(&old, cx.now).await?;
    let told = msg!(
        retire.done,
        hero = tale::styled(&hero),
        level = old.level,
        stars = sheet::stars(hero.stars),
        percent = hero.pay_percent(cx.rules) - 100
    );
    cx.say(
        told.variant((hero.id().0 + old.stars) as usize)
            .voiced(&hero),
    )
    .tone = Tone::Good;
    cx.report(Event::Retired {
        hero: hero.id(),
        level: old.level,
        stars,
    });
    cx.report(Event::GivenLevel {
        hero: hero.id(),
        level: hero.level,
    });
    Ok(())
}

async fn offer(cx: &mut Context<'_>, mut hero: Character) -> Handled {
    if !hero.person.kind.earns() {
        return Err(Refusal::Monster.into());
    }
    if hero.stars_due(cx.rules) == 0 {
        return Err(Refusal::TooYoung(cx.rules.level_for_stars(1)).into());
    }
    cx.answer(terms(cx, &hero).voiced(&hero));
    if hero.feats.seen.insert(Sight::Retire) {
        cx.save(&hero).await?;
    }
    Ok(())
}

fn terms(cx: &Context<'_>, hero: &Character) -> Msg {
    let due = hero.stars_due(cx.rules);
    msg!(
        retire.offer,
        level = hero.level,
        purse = hero.juice,
        stars = sheet::stars(due),
        percent = cx.rules.pay_percent(hero.stars.saturating_add(due)) - 100,
        next = cx.rules.level_for_stars(due + 1)
    )
}

//! `retire`: starting over, for stars.

mod rules;

use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use self::rules::{catch_up_time, level_for_stars};
use crate::chat::Tone;
use crate::engine::{
    Command, Context, Feature, Handled, QUESTS, ReadContext, RenderedEntry, Scene, Stop, Tense,
    Tip, Urgency, command,
};
use crate::features::{chronicle, deeds};
use crate::game::{Action, Character, DAY, Event, Level, Measure, Refusal, Rules, Telling, Time};
use crate::settings::Settings;
use crate::store::{Entry, Loss, Reads};
use crate::text::{Arg, Msg, fight, msg, sheet};

pub use rules::stars_due;

const COMMANDS: &[Command] = &[command! {
    name: "retire", topic: QUESTS, help: help.retire, writes: retire,
    usage: "[yes]", synonyms: &["prestige"], is_irreversible: true,
    when: Some(|settings| settings.rules.retire_level > 0),
}];

/// `!q` suggests retiring only to a hero who would catch up within this time.
const WORTHWHILE: Duration = Duration::from_secs(365 * 86_400);

pub struct Retirement;

#[async_trait(?Send)]
impl Feature for Retirement {
    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn tips(&self, cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Tip>> {
        let is_due = stars_due(hero, cx.rules) > 0
            && !hero.achievements.seen.contains("retire")
            && hero.person.kind.earns()
            && !cx.actor().is_bridged()
            && cx.actor().owns(&hero.person);
        let is_due = is_due
            && catch_up(cx, hero)
                .await?
                .is_some_and(|time| time <= WORTHWHILE);
        Ok(Vec::from_iter(
            is_due.then(|| Urgency::Milestone.tip(msg!(advice.retire))),
        ))
    }

    fn render_entry(&self, entry: &Entry, hero: Arg, _tense: Tense) -> Option<RenderedEntry> {
        let Happening::Retired { level, stars } = entry.read()?;
        Some(RenderedEntry {
            text: msg!(journal.retired, hero, level, stars = sheet::stars(stars)),
            colour: "trained",
        })
    }

    fn explain(&self, settings: &Settings, word: &str) -> Option<Msg> {
        let rules = &settings.rules;
        (matches!(word, "star" | "stars" | "fame") && rules.retire_level > 0).then(|| {
            msg!(
                help.about_stars,
                level = level_for_stars(rules, 1),
                percent = rules.star_percent,
                most = rules.star_percent_cap
            )
        })
    }
}

/// An entry of the chronicle. Stored as JSON: do not rename fields or variants.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Happening {
    Retired { level: Level, stars: i64 },
}

async fn retire(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    match cx.args_as_keywords().as_str() {
        "yes" => {}
        "" => return offer(cx, hero).await,
        _ => return Err(Stop::Usage),
    }
    let old = hero.clone();
    let stars = stars_earned(&hero, cx.rules)?;
    hero.ensure_may(Action::LEAVE, cx.now)?;
    hero.ensure_calm(cx.rules, cx.now)?;
    hero.start_over(cx.rules, cx.now);
    hero.stars = hero.stars.saturating_add(stars);
    cx.save(&old).await?;
    cx.store
        .archive(old.id(), Loss::Retirement { stars }, cx.now)
        .await?;
    cx.save(&hero).await?;
    cx.store.add_to_fame(&old, cx.now).await?;
    let told = msg!(
        retire.done,
        hero = fight::styled(&hero),
        level = old.level,
        stars = sheet::stars(hero.stars),
        percent = hero.pay_percent(cx.rules) - 100
    );
    cx.say(
        told.variant((hero.id().0 + old.stars) as usize)
            .with_own_words(&hero),
    )
    .tone = Tone::Good;
    let now = cx.now;
    chronicle::record(
        &mut cx.scene(),
        hero.id(),
        now,
        &Happening::Retired {
            level: old.level,
            stars,
        },
    )
    .await?;
    cx.report(Event::Counted {
        hero: hero.id(),
        counts: vec![(Measure::STARS, 0)],
        telling: Telling::Inline,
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
    stars_earned(&hero, cx.rules)?;
    let outlook = match catch_up(cx, &hero).await? {
        Some(time) => Some(msg!(
            retire.catch_up,
            time = DAY * (time.as_secs() / DAY.as_secs()).max(1) as u32
        )),
        None if catch_up_time(&hero, DAY, cx.rules).is_none() => Some(msg!(retire.never_catch_up)),
        None => None,
    };
    let told = [terms(cx, &hero)].into_iter().chain(outlook);
    cx.answer(Arg::sentences(told.map(|line| line.with_own_words(&hero))));
    if hero.achievements.seen.insert("retire".into()) {
        cx.save(&hero).await?;
    }
    Ok(())
}

/// `None` if the hero would never catch up, or did not climb from the start here.
async fn catch_up(cx: &mut Context<'_, impl Reads>, hero: &Character) -> Handled<Option<Duration>> {
    let first = cx
        .store
        .reader()
        .level_history(hero)
        .await?
        .into_iter()
        .min_by_key(|&(_, level)| level);
    // The first levels come so quickly that it hardly matters if they are not on record.
    let started = first
        .filter(|&(_, level)| 2 * level < hero.level.get())
        .map(|(at, _)| at);
    // After a retirement has been undone, the start on record is later than the hero's level.
    let reached = cx
        .store
        .reader()
        .reached_level_at(hero.id(), hero.level)
        .await?;
    Ok(started
        .filter(|_| started <= reached)
        .and_then(|at| catch_up_time(hero, cx.now.since(at), cx.rules)))
}

fn terms(cx: &Context<'_>, hero: &Character) -> Msg {
    let due = stars_due(hero, cx.rules);
    msg!(
        retire.offer,
        level = hero.level,
        purse = hero.juice,
        stars = sheet::stars(due),
        percent = cx.rules.pay_percent(hero.stars.saturating_add(due)) - 100,
        next = level_for_stars(cx.rules, due + 1)
    )
}

fn stars_earned(hero: &Character, rules: &Rules) -> Handled<i64> {
    match stars_due(hero, rules) {
        0 => Err(Stop::Ruled(msg!(
            retire.too_young,
            level = level_for_stars(rules, 1)
        ))),
        stars => Ok(stars),
    }
}

/// Undoes a retirement that earned `stars`.
/// The sheet from `before` is restored, unless `hero` has reached a higher level.
pub async fn undo(
    scene: &mut Scene<'_>,
    mut hero: Character,
    before: Character,
    stars: i64,
    at: Time,
) -> Handled<Character> {
    scene.store.remove_from_fame(hero.id(), at).await?;
    scene
        .store
        .remove_entries(hero.id(), at, &["retired", "deed"])
        .await?;
    hero.stars = (hero.stars - stars).max(0);
    deeds::revoke(&mut hero, Measure::STARS, scene.settings.deeds());
    Ok(if hero.level > before.level {
        hero
    } else {
        hero.with_sheet_of(before)
    })
}

#[cfg(test)]
pub mod tests;

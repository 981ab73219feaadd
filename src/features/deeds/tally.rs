//! Counts what each player does, and awards the deeds that this completes.

use crate::chat::Tone;
use crate::engine::{Handled, Scene};
use crate::game::boss::Fate;
use crate::game::{Character, Deed, Event, Measure, PersonId, Sight};
use crate::store::skip_damaged;
use crate::text::{Arg, msg};

/// More than this at once, as for a character from before there were deeds, are only counted.
const MOST_NAMED: usize = 3;

/// How a deed that an event completes is told.
#[derive(Clone, Copy)]
enum Telling {
    /// In the line that tells of the event, if it is by one of these measures. One that has waited goes by notice.
    Inline(&'static [Measure]),
    /// By notice, where that line is about others too.
    Aside,
    /// At the player's next visit, since nothing is said now.
    Later,
}

const BY_KILL: Telling = Telling::Inline(&[Measure::Monsters, Measure::StrongestMonster]);
const BY_RETURN: Telling = Telling::Inline(&[
    Measure::Returns,
    Measure::LongestQuest,
    Measure::WorstRisk,
    Measure::Dares,
    Measure::Places,
    Measure::Keepsakes,
    Measure::Deaths,
]);

pub async fn on_event(scene: &mut Scene<'_>, event: &Event) -> Handled {
    use Telling::{Aside, Inline, Later};
    match *event {
        Event::Slew { killer, victim, .. } => {
            note(scene, victim, Later, count(Measure::Deaths)).await?;
            note_kill(scene, killer, victim, BY_KILL).await
        }
        Event::Helped { hero, victim, .. } => note_kill(scene, hero, victim, Aside).await,
        Event::Trained {
            hero,
            is_automatic: false,
            ..
        } => note(scene, hero, Inline(&[Measure::Level]), |_| {}).await,
        Event::SetOut { hero } => note(scene, hero, Inline(&[Measure::Departures]), |_| {}).await,
        Event::Retired { hero, .. } => note(scene, hero, Inline(&[Measure::Stars]), |_| {}).await,
        Event::Returned { hero, ref quest } if quest.lot.fellows.is_empty() => {
            note(scene, hero, BY_RETURN, |_| {}).await
        }
        Event::Returned { hero, .. } | Event::Visited { hero } | Event::WonTrophy { hero, .. } => {
            note(scene, hero, Aside, |_| {}).await
        }
        Event::Reworded { hero } => {
            note(
                scene,
                hero,
                Inline(&[Measure::Words]),
                count(Measure::Words),
            )
            .await
        }
        Event::Rolled { hero } => {
            note(
                scene,
                hero,
                Inline(&[Measure::Rolls]),
                count(Measure::Rolls),
            )
            .await
        }
        Event::Claimed {
            hero,
            is_rare,
            is_first,
            ..
        } => {
            note(
                scene,
                hero,
                Inline(&[Measure::Relics, Measure::RareRelics]),
                |hero| {
                    hero.feats.add(Measure::Relics, is_first.into());
                    hero.feats.add(Measure::RareRelics, is_rare.into());
                },
            )
            .await
        }
        Event::WonBrawl { hero } => note(scene, hero, Aside, count(Measure::Brawls)).await,
        Event::GaveWord { hero } => note(scene, hero, Aside, count(Measure::StoryWords)).await,
        Event::Dealt { hero } => note(scene, hero, Aside, count(Measure::Hands)).await,
        Event::Rewarded {
            hero,
            fate: Fate::Beaten,
            ..
        } => note(scene, hero, Later, count(Measure::Bosses)).await,
        _ => Ok(()),
    }
}

fn count(measure: Measure) -> impl FnOnce(&mut Character) {
    move |hero| hero.feats.add(measure, 1)
}

async fn note_kill(
    scene: &mut Scene<'_>,
    id: PersonId,
    victim: PersonId,
    telling: Telling,
) -> Handled {
    let victim = scene.character(victim).await?;
    let Some(monster) = victim.filter(|victim| victim.person.is_monster()) else {
        return Ok(());
    };
    note(scene, id, telling, |hero| {
        hero.feats.add(Measure::Monsters, 1);
        hero.feats
            .raise(Measure::StrongestMonster, monster.level.get());
    })
    .await
}

async fn note(
    scene: &mut Scene<'_>,
    id: PersonId,
    telling: Telling,
    change: impl FnOnce(&mut Character),
) -> Handled {
    let saved = skip_damaged(scene.store.character(id).await)?.flatten();
    let Some(saved) = saved.filter(|hero| hero.person.kind.earns()) else {
        return Ok(());
    };
    let mut hero = scene.dress(Character::clone(&saved));
    change(&mut hero);
    let is_heard = match telling {
        Telling::Inline(_) => scene.has_spoken(),
        Telling::Aside => scene.roster.is_present(id),
        Telling::Later => false,
    };
    if is_heard && hero.person.is_listed() {
        award(scene, &mut hero, telling);
    }
    if hero.feats != saved.feats {
        scene.save(&hero).await?;
    }
    Ok(())
}

fn award(scene: &mut Scene<'_>, hero: &mut Character, telling: Telling) {
    let mut deeds = hero.award(&scene.settings.content.deeds);
    deeds.retain(|deed| !deed.quiet);
    if deeds.len() > MOST_NAMED {
        return scene.tell_aside(
            hero.id(),
            msg!(deeds.credited, count = deeds.len()),
            Tone::Good,
        );
    }
    for deed in &deeds {
        let title = deed.title.clone();
        scene.report(Event::Titled {
            hero: hero.id(),
            title,
        });
    }
    let belongs = |deed: &&Deed| matches!(telling, Telling::Inline(measures) if measures.contains(&deed.measure));
    let (inline, aside): (Vec<_>, Vec<_>) = deeds.into_iter().partition(belongs);
    if !inline.is_empty() {
        let titles = Arg::list(
            inline
                .iter()
                .map(|deed| msg!(deeds.title, title = &deed.title)),
        );
        scene.add_to_first_reply(msg!(deeds.earned, nick = &hero.person.nick, titles));
    }
    if let Some(last) = aside.last() {
        let lines = aside
            .iter()
            .map(|deed| msg!(deeds.yours, text = &deed.text, title = &deed.title));
        let needs_telling = hero.title.is_none() && !hero.feats.seen.contains(&Sight::Deeds);
        let wear = needs_telling.then(|| msg!(deeds.wear, title = &last.title));
        scene.tell_aside(hero.id(), Arg::sentences(lines.chain(wear)), Tone::Good);
    }
}

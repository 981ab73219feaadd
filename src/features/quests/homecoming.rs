//! The end of a quest.

use async_trait::async_trait;

use super::rules::{DARES, LONGEST_QUEST, PLACES, Quest, QuestId, RETURNS, WORST_RISK};
use super::store::QuestTimer;
use super::text;
use super::text::Happening;
use crate::chat::Tone;
use crate::engine::{Handled, News, Scene, Timer};
use crate::features::collection::{KEEPSAKES, Rarity};
use crate::features::recap::HighlightKind;
use crate::features::{chronicle, collection, recap};
use crate::game::{Character, Event, FirstStep, Homecoming, Juice, Measure, PersonId, Telling};
use crate::store::Fault;
use crate::text::fight;

/// A quest with less risk than this, in percent, is not bold enough for the recap.
const BOLD: i64 = 5;

#[async_trait(?Send)]
impl Timer for QuestTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        let Self::Quest(id) = *self;
        come_home(scene, id).await
    }
}

async fn come_home(scene: &mut Scene<'_>, id: QuestId) -> Handled {
    let mut party = readable_members(scene, id).await?;
    let fellows: Vec<_> = party
        .iter()
        .map(|(hero, quest)| quest.as_companion(hero.id()))
        .collect();
    party.retain(|(_, quest)| quest.end() <= scene.now);
    for (hero, quest) in &mut party {
        quest.finish(hero, &fellows, scene.rules);
        scene.save(hero).await?;
    }
    let returned: Vec<PersonId> = party.iter().map(|(hero, _)| hero.id()).collect();
    scene.store.remove_members(id, &returned).await?;
    tell(scene, &party);
    for (hero, quest) in party {
        record_quest(scene, hero.id(), quest).await?;
    }
    Ok(())
}

/// Passes a finished quest on to the collection, the recap, the chronicle and the deeds.
async fn record_quest(scene: &mut Scene<'_>, hero: PersonId, quest: Quest) -> Handled {
    let end = quest.end();
    // A party shares one line, which would not show whose reward it was, so rewards go by notice.
    let telling = if quest.own.fellows.is_empty() {
        Telling::Inline
    } else {
        Telling::Aside
    };
    if quest.is_survived() {
        scene.report(Event::Tried {
            hero,
            step: FirstStep::Return,
            telling,
        });
        if quest.own.risk >= BOLD {
            recap::highlight(
                scene,
                HighlightKind::Quest,
                hero,
                quest.own.risk,
                &quest.place.name,
            )
            .await?;
        }
    }
    if let Some(find) = quest.find() {
        collection::keep(scene, hero, find, end).await?;
        if find.rarity > Rarity::Common {
            recap::highlight(
                scene,
                HighlightKind::Find,
                hero,
                find.rarity.hours(),
                &find.name,
            )
            .await?;
        }
    }
    let measures = [
        RETURNS,
        LONGEST_QUEST,
        WORST_RISK,
        DARES,
        PLACES,
        KEEPSAKES,
        Measure::DEATHS,
    ];
    scene.report(Event::Counted {
        hero,
        counts: measures.map(|measure| (measure, 0)).into(),
        telling,
    });
    let loot = quest.encounters.iter().map(|fight| fight.loot.get()).sum();
    let homecoming = Homecoming {
        hero,
        fellows: quest
            .own
            .fellows
            .iter()
            .map(|fellow| fellow.person)
            .collect(),
        place_id: quest.place.id.clone(),
        place: quest.place.name.clone(),
        foe: quest.foe(1).into(),
        lost: if quest.is_survived() {
            Juice::ZERO
        } else {
            Juice::new(loot)
        },
        telling,
    };
    scene.report_at(end, Event::CameHome(homecoming));
    chronicle::record(scene, hero, end, &Happening::Quest(Box::new(quest))).await
}

/// Loads a quest's members. A damaged member is skipped so that the others can return, and is retried later.
async fn readable_members(scene: &mut Scene<'_>, id: QuestId) -> Handled<Vec<(Character, Quest)>> {
    let mut members = Vec::new();
    let mut damage = None;
    for member in scene.store.quest_members(id).await? {
        let read = async {
            Ok(scene
                .load_as_saved(member)
                .await?
                .zip(scene.store.quest(member).await?))
        };
        match read.await {
            Ok(Some(part)) => members.push(part),
            Ok(None) => scene.store.leave_quest(member).await?,
            Err(fault @ Fault::Damaged(_)) => damage = Some(fault),
            Err(fault) => return Err(fault.into()),
        }
    }
    match damage {
        Some(fault) if members.is_empty() => Err(fault.into()),
        _ => Ok(members),
    }
}

fn tell(scene: &mut Scene<'_>, party: &[(Character, Quest)]) {
    let told = match party {
        [] => return,
        [(hero, quest)] => text::homecoming(fight::styled(hero).into(), quest).with_own_words(hero),
        [(_, quest), ..] => text::party_homecoming(party, quest),
    };
    let tone = if party.iter().all(|(hero, _)| hero.is_dead()) {
        Tone::Bad
    } else {
        Tone::Good
    };
    let heroes = party.iter().map(|(hero, quest)| (hero, &quest.venue));
    scene.announce_once(heroes, told, tone, News::Notable);
}

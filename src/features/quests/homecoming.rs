//! The end of a quest.

use crate::chat::Tone;
use crate::engine::{Handled, News, Scene};
use crate::game::quest::{Quest, QuestId};
use crate::game::{Character, Event, PersonId};
use crate::store::Fault;
use crate::text::tale;

pub async fn come_home(scene: &mut Scene<'_>, id: QuestId) -> Handled {
    let members = readable_members(scene, id).await?;
    let fellows: Vec<_> = members.iter().filter_map(Character::as_fellow).collect();
    let mut party = Vec::new();
    for mut hero in members {
        if let Some(quest) = hero.come_home(&fellows, scene.rules, scene.now) {
            scene.save(&hero).await?;
            party.push((hero, quest));
        }
    }
    let returned: Vec<PersonId> = party.iter().map(|(hero, _)| hero.id()).collect();
    scene.store.disband(id, &returned).await?;
    tell(scene, &party);
    for (hero, quest) in party {
        let end = quest.end();
        let quest = Box::new(quest);
        scene.report_at(
            end,
            Event::Returned {
                hero: hero.id(),
                quest,
            },
        );
    }
    Ok(())
}

/// A member who cannot be read holds nobody else up, and is tried again later.
async fn readable_members(scene: &mut Scene<'_>, id: QuestId) -> Handled<Vec<Character>> {
    let mut members = Vec::new();
    let mut damage = None;
    for member in scene.store.quest_members(id).await? {
        match scene.unsettled(member).await {
            Ok(Some(hero)) => members.push(hero),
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
        [(hero, quest)] => tale::homecoming(&tale::styled(hero), quest).voiced(hero),
        [(_, quest), ..] => tale::party_homecoming(party, quest),
    };
    let tone = if party.iter().all(|(hero, _)| hero.is_dead()) {
        Tone::Bad
    } else {
        Tone::Good
    };
    let heroes = party.iter().map(|(hero, quest)| (hero, &quest.venue));
    scene.announce_once(heroes, told, tone, News::Notable);
}

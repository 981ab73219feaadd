//! `quest`, and coming home from one.

use crate::chat::Tone;
use crate::engine::{Command, Context, Handled, News, Scene, Stop, command};
use crate::game::quest::{Quest, QuestId};
use crate::game::{Action, Event, Refusal, Timer, odds};
use crate::identity::Lifecycle;
use crate::text::tale;

pub const COMMANDS: &[Command] = &[command! {
    name: "quest", topic: Quests, help: help.quest, writes: quest,
    usage: "[HOURS...]", is_short: true,
}];

async fn quest(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    hero.ensure_may(Action::Quest, cx.now)?;
    let hours = match cx.args().rest() {
        "" => cx.rules.usual_quest_hours(),
        text => whole_hours(text)
            .ok_or_else(|| Stop::Refused(Refusal::QuestHours(cx.rules.quest_max_hours).into()))?,
    };
    let quest = hero.depart(hours, cx.venue(), cx.rules, cx.now, cx.dice)?;
    cx.save(&hero);
    cx.store.add_quest(hero.id(), &quest).await?;
    let risk = odds::of_falling(&hero, hours, cx.rules);
    cx.say(tale::departure(&hero.person.nick, &quest, risk));
    cx.report(Event::SetOut { hero: hero.id() });
    Ok(())
}

/// `2`, `2 hours`, `for 120m`
fn whole_hours(text: &str) -> Option<i64> {
    let text = text.to_lowercase();
    let text = text.trim_start_matches("for ").trim_end_matches(['.', '!']);
    text.parse().ok().or_else(|| {
        let seconds = i64::try_from(humantime::parse_duration(text).ok()?.as_secs()).ok()?;
        (seconds % 3600 == 0).then_some(seconds / 3600)
    })
}

pub async fn come_home(scene: &mut Scene<'_>, id: QuestId) -> Handled {
    for member in scene.store.quest_members(id).await? {
        let Some(mut hero) = scene.unsettled(member).await? else {
            continue;
        };
        let Some(quest) = hero.come_home(scene.rules, scene.now) else {
            scene
                .store
                .set_timer(&Timer::Quest(id), hero.quest.as_ref().map(Quest::end));
            continue;
        };
        scene.save(&hero);
        scene.store.leave_quest(member).await?;
        let tone = if hero.is_dead() {
            Tone::Bad
        } else {
            Tone::Good
        };
        scene.announce(
            &hero,
            &quest.venue,
            tale::homecoming(&hero.person.nick, &quest).voiced(&hero),
            tone,
            News::Notable,
        );
        scene.report_at(
            quest.end(),
            Event::Returned {
                hero: member,
                quest,
            },
        );
    }
    Ok(())
}

/// A quest ends unpaid for a character that is deleted, killed or made a monster.
pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    let (&Lifecycle::Altered(id) | &Lifecycle::Deleted(id)) = change else {
        return Ok(());
    };
    let hero = scene.character(id).await?;
    if hero.is_none_or(|hero| hero.is_dead() || !hero.person.kind.allows(Action::Quest)) {
        scene.store.leave_quest(id).await?;
    }
    Ok(())
}

//! `quest with NICK`

use std::time::Duration;

use super::departure::{first_sight, search, warn_if_deadly};
use crate::engine::{Context, Handled, ReadContext, Stop};
use crate::game::quest::Quest;
use crate::game::{Character, Event, Level, Opening, Refusal};
use crate::store::{Fault, Reads};
use crate::text::{Arg, msg, tale};

const READING_TIME: Duration = Duration::from_secs(60);

pub async fn join(cx: &mut Context<'_>, mut hero: Character) -> Handled {
    if cx.rules.party_size <= 1 {
        return Err(msg!(party.off).into());
    }
    if cx.args().0.split(' ').count() != 2 || !cx.args().word()?.eq_ignore_ascii_case("with") {
        return Err(msg!(party.usage).into());
    }
    let leader = cx.character_argument().await?;
    if leader.id() == hero.id() {
        return Err(Refusal::OwnSelf.into());
    }
    let id = cx.store.quest_of(leader.id()).await?;
    let members = match id {
        Some(id) => cx.store.quest_members(id).await?,
        None => Vec::new(),
    };
    let quest = leader.open_quest(members.len(), cx.rules, cx.now)?.clone();
    let id = id.ok_or(Fault::Missing)?;
    if let Some(level) = level_needed(cx, &hero, &quest) {
        let nick = &leader.person.nick;
        return Err(Stop::Ruled(msg!(party.too_far, nick, level).voiced(&hero)));
    }

    let mut friends = cx.store.characters(members).await?;
    friends.retain(|member| !cx.are_kin(&hero, member));
    let opening = Opening {
        quest,
        friends: friends.iter().map(Character::id).collect(),
    };
    let is_with_kin = !opening.friends.contains(&leader.id());
    let mut quest = hero.join(opening, cx.venue(), cx.rules, cx.now, cx.dice)?;
    if warn_if_deadly(cx, &quest).await? {
        return Ok(());
    }
    let atlas = &cx.settings.content.atlas;
    let place = quest
        .place
        .as_ref()
        .and_then(|place| atlas.with_id(&place.id));
    search(cx, &hero, place, &mut quest).await?;
    cx.save(&hero).await?;
    cx.store.save_member(id, hero.id(), &quest).await?;
    for friend in friends {
        if let Some(mut part) = friend.quest {
            part.welcome(hero.id(), cx.rules);
            cx.store.save_member(id, friend.person.id, &part).await?;
        }
    }
    cx.store.time_quest(id).await?;

    let mut told: Vec<Arg> = vec![tale::joining(&hero, &leader, &quest).into()];
    told.extend(first_sight(&hero, place).filter(|_| first_sight(&leader, place).is_none()));
    told.extend(is_with_kin.then(|| msg!(party.kin).into()));
    cx.say(Arg::sentences(told));
    cx.report(Event::SetOut { hero: hero.id() });
    Ok(())
}

fn level_needed(cx: &Context<'_, impl Reads>, hero: &Character, quest: &Quest) -> Option<Level> {
    let atlas = &cx.settings.content.atlas;
    atlas.level_needed(hero.level, quest.place.as_ref()?.level, cx.rules)
}

/// Someone whose party the hero could join for another minute or more.
pub async fn open_party(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Character>> {
    if cx.rules.party_size <= 1 {
        return Ok(None);
    }
    let soon = cx.now + READING_TIME;
    let leaders = cx
        .store
        .party_leaders(soon - cx.rules.party_join_time, cx.rules.party_size)
        .await?;
    let mut leaders = cx.store.characters(leaders).await?;
    leaders
        .iter_mut()
        .for_each(|leader| cx.roster.apply_to(leader));
    Ok(leaders.into_iter().find(|leader| {
        let is_open = |quest: &Quest| {
            quest.open_for(cx.rules, soon).is_some() && level_needed(cx, hero, quest).is_none()
        };
        leader.quest.as_ref().is_some_and(is_open) && !cx.are_kin(hero, leader)
    }))
}

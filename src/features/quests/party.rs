//! `quest with NICK`: joining another player's quest.

use super::departure::{first_sight, report_departure, roll_find, warn_if_deadly};
use super::rules::Quest;
use super::text;
use crate::chat::Tone;
use crate::engine::{Context, Handled, Scene, Stop, Tip};
use crate::game::{Character, Refusal, Time};
use crate::settings::Settings;
use crate::store::{Reader, Reads, Result, skip_damaged};
use crate::text::{Arg, msg};

const MOST_LISTED: usize = 4;

pub async fn join(cx: &mut Context<'_>, mut hero: Character) -> Handled {
    if cx.rules.party_size <= 1 {
        return Err(msg!(party.off).into());
    }
    if cx.args().0.split(' ').count() != 2 || cx.next_keyword().as_deref() != Some("with") {
        return Err(msg!(party.usage).into());
    }
    let leader = cx.character_argument().await?;
    if leader.id() == hero.id() {
        return Err(Refusal::OwnSelf.into());
    }
    let nick = &leader.person.nick;
    let Some((id, quest)) = cx
        .store
        .quest_of(leader.id())
        .await?
        .zip(cx.store.quest(leader.id()).await?)
    else {
        return Err(Stop::Ruled(msg!(party.none, nick)));
    };
    if quest.open_for(cx.rules, cx.now).is_none() {
        return Err(Stop::Ruled(msg!(party.gone, nick)));
    }
    let members = cx.store.quest_members(id).await?;
    if members.len() as i64 >= cx.rules.party_size {
        return Err(Stop::Ruled(msg!(party.full, nick)));
    }
    let mut friends = cx.store.characters(members).await?;
    friends.retain(|member| !cx.share_an_address(&hero, member));
    let friends: Vec<_> = friends.iter().map(Character::id).collect();
    let is_with_kin = !friends.contains(&leader.id());
    let own_part = Quest {
        venue: cx.venue(),
        ..part_for(&hero, &quest, cx.settings, cx.now)
    };
    let mut quest = own_part.embark(&mut hero, friends.clone(), cx.rules, cx.now, cx.dice)?;
    if warn_if_deadly(cx, &quest).await? {
        return Ok(());
    }
    let place = cx.settings.atlas().with_id(&quest.place.id);
    roll_find(cx, &hero, place, &mut quest).await?;
    cx.save(&hero).await?;
    cx.store.save_member(id, hero.id(), &quest).await?;
    for friend in friends {
        if let Some(mut part) = skip_damaged(cx.store.quest(friend).await)?.flatten() {
            part.welcome(hero.id(), quest.own.missed_hours, cx.rules);
            cx.store.save_member(id, friend, &part).await?;
        }
    }
    cx.store.time_quest(id).await?;

    let mut told: Vec<Arg> = vec![text::joining(&hero, &leader, &quest).into()];
    told.extend(first_sight(&hero, place).filter(|_| first_sight(&leader, place).is_none()));
    told.extend(
        (quest.own.missed_hours > 0)
            .then(|| msg!(party.late, left = quest.planned_end().since(cx.now)).into()),
    );
    told.extend(is_with_kin.then(|| msg!(party.kin).into()));
    cx.say_openly(&hero, Arg::sentences(told), Tone::Plain);
    report_departure(cx, hero.id());
    Ok(())
}

fn part_for(hero: &Character, quest: &Quest, settings: &Settings, now: Time) -> Quest {
    let needed = settings
        .atlas()
        .level_needed(hero.level, quest.place.level, &settings.rules);
    quest.part_for(hero, needed.is_none(), &settings.rules, now)
}

/// The latest parties that the hero could join for another minute or more: a member of each, and the hero's part in it.
pub async fn joinable(
    store: &mut Reader,
    hero: &Character,
    settings: &Settings,
    now: Time,
) -> Result<Vec<(Character, Quest)>> {
    let rules = &settings.rules;
    let soon = now + Tip::READING_TIME;
    let leaders = store.party_leaders(soon, rules).await?;
    let own = store.quest_of(hero.id()).await?;
    let mut parties = Vec::new();
    for leader in store.characters(leaders).await? {
        if let Some(quest) = skip_damaged(store.quest(leader.id()).await)?.flatten()
            && quest.open_for(rules, soon).is_some()
            && leader.person.is_listed()
            && (own.is_none() || store.quest_of(leader.id()).await? != own)
        {
            parties.push((leader, part_for(hero, &quest, settings, now)));
        }
    }
    Ok(parties)
}

/// Like [`joinable`], with the members' present nicks.
pub async fn open_parties<C>(
    scene: &mut Scene<'_, impl Reads, C>,
    hero: &Character,
) -> Result<Vec<(Character, Quest)>> {
    let parties = joinable(scene.store.reader(), hero, scene.settings, scene.now).await?;
    Ok(parties
        .into_iter()
        .map(|(leader, part)| (scene.fill_in(leader), part))
        .collect())
}

/// `quest with` alone: who is out, and can be joined.
pub async fn list(cx: &mut Context<'_>, hero: &Character) -> Handled {
    if cx.rules.party_size <= 1 {
        return Err(msg!(party.off).into());
    }
    let parties = open_parties(cx, hero).await?;
    let entries = parties.iter().take(MOST_LISTED).map(|(leader, quest)| {
        let nick = cx.settings.listed(&leader.person.nick);
        msg!(
            party.entry,
            nick,
            place = &quest.place.name,
            left = quest.planned_end().since(cx.now)
        )
    });
    let told = if parties.is_empty() {
        msg!(party.nobody)
    } else {
        msg!(party.list, list = Arg::fields(entries))
    };
    cx.answer(told);
    Ok(())
}
